/// Files as streams of [dev.runnel.io.Bytes], and bytes as [dev.runnel.io.Text].
package dev.runnel.io;
