/// One table of every public source, operator and sink, and a quick timing of all its rows beside the peers.
@NullMarked
package dev.runnel.bench.sweep;

import org.jspecify.annotations.NullMarked;
