package dev.runnel.bench.library;

import com.typesafe.config.ConfigFactory;
import org.apache.pekko.actor.ActorSystem;

/// Holds the actor system, so that only the JVMs which measure Pekko start one.
public final class Pekko {
    public static final ActorSystem SYSTEM =
            ActorSystem.create("bench", ConfigFactory.parseString("pekko { daemonic = on, loglevel = WARNING }"));

    private Pekko() {}
}
