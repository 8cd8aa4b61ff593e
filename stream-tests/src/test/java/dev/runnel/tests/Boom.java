package dev.runnel.tests;

import java.io.Serial;

/// A checked failure with a name. It has no stack trace, because tests make very many.
final class Boom extends Exception {
    @Serial
    private static final long serialVersionUID = 1;

    Boom(String name) {
        super(name, null, true, false);
    }

    @Override
    public String toString() {
        return getMessage();
    }
}
