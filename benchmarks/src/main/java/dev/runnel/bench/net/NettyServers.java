package dev.runnel.bench.net;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.bootstrap.ServerBootstrap;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.epoll.Epoll;
import io.netty.channel.epoll.EpollIoHandler;
import io.netty.channel.epoll.EpollServerSocketChannel;
import io.netty.handler.codec.LineBasedFrameDecoder;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import reactor.netty.DisposableServer;
import reactor.netty.resources.LoopResources;
import reactor.netty.tcp.TcpServer;

/// Netty and Reactor Netty on the native epoll transport, with pooled native buffers.
@SuppressWarnings("FutureReturnValueIgnored")
final class NettyServers {
    private static final InetSocketAddress ANY_PORT = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);

    private NettyServers() {}

    static Server.Started netty(Service service, int loops) {
        EventLoopGroup group = new MultiThreadIoEventLoopGroup(loops, EpollIoHandler.newFactory());
        Channel listening = new ServerBootstrap()
                .group(group)
                .channel(EpollServerSocketChannel.class)
                .childOption(ChannelOption.TCP_NODELAY, true)
                .childHandler(new ChannelInitializer<>() {
                    @Override
                    protected void initChannel(Channel channel) {
                        if (service == Service.ECHO) {
                            channel.pipeline().addLast(new Echo());
                        } else {
                            channel.pipeline().addLast(lineDecoder(), new Lines());
                        }
                    }
                })
                .bind(ANY_PORT)
                .syncUninterruptibly()
                .channel();
        return new Server.Started(
                ((InetSocketAddress) listening.localAddress()).getPort(),
                () -> group.shutdownGracefully(0, 1, TimeUnit.SECONDS).syncUninterruptibly());
    }

    static Server.Started reactorNetty(Service service, int loops) {
        Epoll.ensureAvailability(); // or it would fall back to NIO in silence
        LoopResources resources = LoopResources.create("loop", loops, true);
        TcpServer server = TcpServer.create().bindAddress(() -> ANY_PORT).runOn(resources, true);
        DisposableServer bound = (service == Service.ECHO
                        ? server.handle((in, out) -> out.send(in.receive().retain()))
                        : server.doOnConnection(connection -> connection.addHandlerLast(lineDecoder()))
                                .handle((in, out) -> out.send(in.receive()
                                        .map(line -> answer(line, out.alloc().buffer())))))
                .bindNow();
        return new Server.Started(bound.port(), () -> {
            bound.disposeNow();
            resources.dispose();
        });
    }

    private static LineBasedFrameDecoder lineDecoder() {
        return new LineBasedFrameDecoder(Service.MAX_LINE_BYTES, true, true);
    }

    private static ByteBuf answer(ByteBuf line, ByteBuf replies) {
        ByteBufUtil.writeUtf8(replies, Service.answer(line.toString(UTF_8)));
        return replies.writeByte('\n');
    }

    /// Flushes once for all that one turn has read, and stops reading from a client that does not read.
    private static class Echo extends ChannelInboundHandlerAdapter {
        @Override
        public void channelRead(ChannelHandlerContext context, Object message) {
            context.write(message, context.voidPromise());
        }

        @Override
        public void channelReadComplete(ChannelHandlerContext context) {
            context.flush();
            channelWritabilityChanged(context);
        }

        @Override
        public void channelWritabilityChanged(ChannelHandlerContext context) {
            context.channel().config().setAutoRead(context.channel().isWritable());
        }

        @Override
        public void exceptionCaught(ChannelHandlerContext context, Throwable failure) {
            context.close();
        }
    }

    /// Gathers the replies of one turn in one buffer.
    private static final class Lines extends Echo {
        private @Nullable ByteBuf replies;

        @Override
        public void channelRead(ChannelHandlerContext context, Object message) {
            ByteBuf line = (ByteBuf) message;
            replies = answer(line, replies == null ? context.alloc().ioBuffer(2048) : replies);
            line.release();
        }

        @Override
        public void channelReadComplete(ChannelHandlerContext context) {
            if (replies != null) {
                context.write(replies, context.voidPromise());
                replies = null;
            }
            super.channelReadComplete(context);
        }
    }
}
