/// A long run of a mixed pipeline under injected trouble.
@NullMarked
package dev.runnel.bench.soak;

import org.jspecify.annotations.NullMarked;
