package dev.runnel.runtime.internal.executor;

/// A step that decides what the channels upstream of it read from.
interface Binding {
    Inbox<?> inbox();
}
