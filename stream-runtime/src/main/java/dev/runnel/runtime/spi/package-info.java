/// The seam through which a test kit replaces time and threads. Applications do not need it.
package dev.runnel.runtime.spi;
