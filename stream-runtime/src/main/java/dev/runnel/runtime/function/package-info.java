/// The shapes of callbacks. Each may throw any exception.
package dev.runnel.runtime.function;
