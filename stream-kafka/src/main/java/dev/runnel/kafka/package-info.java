/// Kafka topics as streams and sinks. Start at [dev.runnel.kafka.Kafka].
package dev.runnel.kafka;
