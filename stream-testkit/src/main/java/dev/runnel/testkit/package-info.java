/// Tests of streams. Start with [dev.runnel.testkit.StreamTestExtension].
package dev.runnel.testkit;
