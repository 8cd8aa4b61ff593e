/// The command behind `./dev bench`: it checks the workloads, times them and prints the table.
@NullMarked
package dev.runnel.bench;

import org.jspecify.annotations.NullMarked;
