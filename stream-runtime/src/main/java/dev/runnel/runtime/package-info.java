/// The values that streams carry and end with, and the hooks for writing operators.
package dev.runnel.runtime;
