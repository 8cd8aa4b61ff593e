package dev.runnel.io;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.runnel.Sink;
import dev.runnel.runtime.Scope;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.AccessMode;
import java.nio.file.FileSystemException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/// Replaces a file in one step: writes a temporary file beside it, forces that to the disk, and renames it.
final class Replacement {
    private static final int MOST_LINKS = 40;

    /// Until it has the old file's owner and permissions, nobody else may open the new one.
    private static final FileAttribute<?> PRIVATE =
            PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------"));

    private Replacement() {}

    /// The regular file that `path` leads to, or would create. Empty for anything else, and for the names of open
    /// descriptors, such as `/dev/stdout`: their holder would be left with the old file.
    static Optional<Path> target(Path path) throws IOException {
        if (SpecialFile.isAt(path)) {
            return Optional.empty();
        }
        Path target = path.toAbsolutePath();
        for (int links = 0; links <= MOST_LINKS; links++) {
            Path folder = folderOf(target).toRealPath();
            if (folder.startsWith("/proc") || folder.startsWith("/dev/fd")) {
                return Optional.empty();
            }
            if (!Files.isSymbolicLink(target)) {
                return Optional.of(folder.resolve(target.getFileName()));
            }
            target = folder.resolve(Files.readSymbolicLink(target));
        }
        throw new FileSystemException(path.toString(), null, "Too many levels of symbolic links");
    }

    /// A sink that replaces `target`, which failures call `name`. Closing `scope` removes what is left.
    static Sink<Bytes, Long> start(Scope scope, Path target, Path name) throws Exception {
        PosixFileAttributes old = attributesToKeep(target);
        Path temporary = target.resolveSibling(".runnel-" + UUID.randomUUID() + ".tmp");
        deleteIfTheJvmExits(scope, temporary);
        FileChannel channel = old == null ? create(temporary, name) : create(temporary, name, PRIVATE);
        scope.onExit(_ -> Files.deleteIfExists(temporary));
        OpenFile file = scope.own(new OpenFile(channel, name));
        if (old != null) {
            keep(old, Files.getFileAttributeView(temporary, PosixFileAttributeView.class));
        }
        return Writing.to(Writing.buffered(file.output())).map(size -> {
            file.force();
            file.close();
            return Scope.uninterruptible(() -> {
                Files.move(temporary, target, StandardCopyOption.ATOMIC_MOVE);
                forceFolder(folderOf(target));
                return size;
            });
        });
    }

    /// For Ctrl-C and `System.exit`. The JVM deletes after all shutdown hooks, so one of them can still finish the
    /// run. It never forgets a name, so it is told only once it is exiting.
    private static void deleteIfTheJvmExits(Scope scope, Path temporary) throws Exception {
        if (!temporary.getFileSystem().equals(FileSystems.getDefault())) {
            return;
        }
        Thread hook = new Thread(temporary.toFile()::deleteOnExit);
        try {
            Runtime.getRuntime().addShutdownHook(hook);
        } catch (IllegalStateException _) {
            temporary.toFile().deleteOnExit(); // it is exiting already
            return;
        }
        scope.onExit(_ -> {
            try {
                Runtime.getRuntime().removeShutdownHook(hook);
            } catch (IllegalStateException _) {
                // The hook has started.
            }
        });
    }

    private static @Nullable PosixFileAttributes attributesToKeep(Path target) throws IOException {
        try {
            // A rename asks only for the folder's permission, and would replace a read-only file.
            target.getFileSystem().provider().checkAccess(target, AccessMode.WRITE);
        } catch (NoSuchFileException _) {
            return null;
        }
        PosixFileAttributeView view = Files.getFileAttributeView(target, PosixFileAttributeView.class);
        return view == null ? null : view.readAttributes();
    }

    private static FileChannel create(Path temporary, Path name, FileAttribute<?>... attributes) throws IOException {
        try {
            return FileChannel.open(temporary, Set.of(CREATE_NEW, WRITE), attributes);
        } catch (AccessDeniedException e) {
            String reason = "cannot create a temporary file in its folder; FileStreams.overwrite needs none";
            throw (IOException) new AccessDeniedException(name.toString(), null, reason).initCause(e);
        } catch (FileSystemException e) {
            throw (IOException) new FileSystemException(name.toString(), null, e.getReason()).initCause(e);
        }
    }

    private static void keep(PosixFileAttributes old, PosixFileAttributeView view) throws IOException {
        try {
            view.setGroup(old.group());
            view.setOwner(old.owner());
        } catch (FileSystemException _) {
            // Only a privileged process may give a file away.
        }
        view.setPermissions(old.permissions());
    }

    /// Makes the rename survive a power cut.
    private static void forceFolder(Path folder) {
        try (FileChannel channel = FileChannel.open(folder)) {
            channel.force(true);
        } catch (IOException _) {
            // Not every system can, and a failure would wrongly say that the old file is still there.
        }
    }

    private static Path folderOf(Path file) {
        return Objects.requireNonNull(file.getParent());
    }
}
