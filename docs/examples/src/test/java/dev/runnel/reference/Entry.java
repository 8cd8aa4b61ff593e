package dev.runnel.reference;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/// Makes a method the example of the operator that has its name.
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
@interface Entry {
    String NO = "No";
    String UNLESS_PULLED = "No, unless its consumer pulls it";

    /// The operator's class, on a page of several. The method's name then starts with that of the class.
    Class<?> of() default void.class;

    /// An example of another page, as `Class.region`, to show in place of this method's body. It is not run again.
    String example() default "";

    /// What the operator runs on other threads.
    String forks() default NO;

    /// How much it reads beyond what it has emitted.
    String readsAhead() default NO;

    /// Whether the example must fork exactly if [#forks] does not start with "No". Turn it off if the operator
    /// forks only in some uses, or if its example needs a fork of its own.
    boolean verifyForks() default true;
}
