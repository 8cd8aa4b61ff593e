package dev.runnel.reference;

import java.lang.reflect.Method;
import java.util.Locale;

/// The overloads of one name in one class, with the method that is their example.
record Operation(Family family, Method example) {
    Entry entry() {
        return example.getAnnotation(Entry.class);
    }

    Class<?> subject() {
        return family.isMixed() ? entry().of() : family.subject();
    }

    /// On a page of several classes, the example of `Text.lines` is `textLines`.
    String name() {
        String name = example.getName()
                .substring(family.isMixed() ? subject().getSimpleName().length() : 0);
        return Character.toLowerCase(name.charAt(0)) + name.substring(1);
    }

    String fullName() {
        return subject().getSimpleName() + "." + name();
    }

    String title() {
        return family.isMixed() ? fullName() : name();
    }

    String link() {
        return family.page() + ".md#" + example.getName().toLowerCase(Locale.ROOT);
    }
}
