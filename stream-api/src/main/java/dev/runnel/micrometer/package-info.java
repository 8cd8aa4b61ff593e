/// Metrics and context through Micrometer, which an application that uses this package declares itself.
package dev.runnel.micrometer;
