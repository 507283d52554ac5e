package faultscope.pulsar;

import faultscope.replay.Wait;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import org.apache.bookkeeper.mledger.Position;
import org.apache.pulsar.broker.service.Consumer;
import org.apache.pulsar.broker.service.persistent.PersistentDispatcherSingleActiveConsumer;
import org.apache.pulsar.broker.service.persistent.PersistentSubscription;
import org.apache.pulsar.client.api.MessageId;
import org.apache.pulsar.client.api.PulsarClient;
import org.apache.pulsar.client.api.SubscriptionType;
import org.apache.pulsar.client.impl.MessageIdImpl;

/** The clients of one Failover subscription, and what has reached them. */
final class Consumers {
  private static final int NO_PARTITION = -1;

  private final PulsarClient client;
  private final PersistentSubscription subscription;
  private final Map<String, org.apache.pulsar.client.api.Consumer<byte[]>> clients =
      new HashMap<>();
  private final Map<String, Long> received = new TreeMap<>();
  private final Set<Delivery> deliveries = new HashSet<>();
  private int repeats;

  /** An entry may be sent once more after each rewind. */
  private record Delivery(MessageId entry, int rewindsBefore) {}

  Consumers(PulsarClient client, PersistentSubscription subscription, int count) {
    this.client = client;
    this.subscription = subscription;
    for (int number = 1; number <= count; number++) {
      received.put("c" + number, 0L);
    }
  }

  List<String> names() {
    return List.copyOf(received.keySet());
  }

  /** As the broker lists them. */
  List<String> connected() {
    return subscription.getConsumers().stream().map(Consumer::consumerName).sorted().toList();
  }

  Optional<Consumer> active() {
    return Optional.ofNullable(subscription.getDispatcher())
        .map(
            dispatcher ->
                ((PersistentDispatcherSingleActiveConsumer) dispatcher).getActiveConsumer());
  }

  Map<String, Long> received() {
    return new TreeMap<>(received);
  }

  int repeats() {
    return repeats;
  }

  /** The higher its number, the higher a consumer's priority, which is the model's ranking. */
  void connect(String name) throws Exception {
    clients.put(
        name,
        client
            .newConsumer()
            .topic(subscription.getTopicName())
            .subscriptionName(subscription.getName())
            .subscriptionType(SubscriptionType.Failover)
            .consumerName(name)
            .priorityLevel(names().size() - names().indexOf(name))
            .acknowledgmentGroupTime(0, TimeUnit.MILLISECONDS)
            .subscribe());
    Wait.until(
        name + " has asked for messages",
        () -> subscription.getConsumers().stream().allMatch(c -> c.getAvailablePermits() > 0));
  }

  void disconnect(String name) throws Exception {
    clients.remove(name).close();
    Wait.until(name + " has gone", () -> !connected().contains(name));
  }

  void acknowledge(Position upTo) throws Exception {
    clients
        .get(active().orElseThrow().consumerName())
        .acknowledgeCumulative(
            new MessageIdImpl(upTo.getLedgerId(), upTo.getEntryId(), NO_PARTITION));
    Wait.until(
        "the cursor has the acknowledgement",
        () -> subscription.getCursor().getMarkDeletedPosition().equals(upTo));
  }

  /** Takes from a client the messages that the broker has just sent to it. */
  void receive(String name, long count) throws Exception {
    for (long i = 0; i < count; i++) {
      MessageId entry = clients.get(name).receive(5, TimeUnit.MINUTES).getMessageId();
      received.merge(name, 1L, Long::sum);
      if (!deliveries.add(new Delivery(entry, Sightings.rewinds()))) {
        repeats++;
      }
    }
  }
}
