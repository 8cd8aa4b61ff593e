/// Many connections on few threads: the [dev.runnel.io.net.Reactor] event loop, and sockets on top of it.
package dev.runnel.io.net;
