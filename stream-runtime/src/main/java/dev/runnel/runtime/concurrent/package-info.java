/// Ways to pass values between threads, whose waits a run can cancel.
package dev.runnel.runtime.concurrent;
