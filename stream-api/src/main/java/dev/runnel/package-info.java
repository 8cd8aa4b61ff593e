/// [dev.runnel.Stream], and the [dev.runnel.Sink], [dev.runnel.Pipeline] and [dev.runnel.Channel] that go with it.
package dev.runnel;
