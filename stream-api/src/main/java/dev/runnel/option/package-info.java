/// The values that configure operators.
package dev.runnel.option;
