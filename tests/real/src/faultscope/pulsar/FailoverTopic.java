package faultscope.pulsar;

import static faultscope.replay.Step.Kind.SYSTEM;
import static faultscope.replay.Step.Kind.USER;

import faultscope.replay.RealSystem;
import faultscope.replay.Run;
import faultscope.replay.Step;
import faultscope.replay.Wait;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.apache.bookkeeper.mledger.Position;
import org.apache.bookkeeper.mledger.impl.ManagedCursorImpl;
import org.apache.bookkeeper.mledger.impl.ManagedLedgerImpl;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.pulsar.broker.service.Consumer;
import org.apache.pulsar.broker.service.persistent.PersistentSubscription;
import org.apache.pulsar.broker.service.persistent.PersistentTopic;
import org.apache.pulsar.client.api.MessageId;
import org.apache.pulsar.client.api.Producer;
import org.apache.pulsar.common.util.ObjectMapperFactory;

/** One run on Pulsar: a new topic with one Failover subscription. */
final class FailoverTopic implements RealSystem {
  private static final String TOPIC = "persistent://" + Broker.NAMESPACE + "/orders";
  private static final String SUBSCRIPTION = "billing";

  private final Broker broker;
  private final PersistentTopic topic;
  private final ManagedLedgerImpl ledger;
  private final PersistentSubscription subscription;
  private final ManagedCursorImpl cursor;
  private final Producer<byte[]> producer;
  private final Consumers consumers;
  private final Reads reads;

  /** The consumer for which the newest read was started. */
  private Optional<Consumer> readFor = Optional.empty();

  /** How many entries each real read of the last {@code complete} delivered. */
  private List<Long> deliveredByRead = List.of();

  FailoverTopic(Broker broker, Run run) throws Exception {
    this.broker = broker;
    broker.admin.topics().createNonPartitionedTopic(TOPIC);
    broker.admin.topics().createSubscription(TOPIC, SUBSCRIPTION, MessageId.latest);
    topic =
        (PersistentTopic) broker.service.getBrokerService().getTopicReference(TOPIC).orElseThrow();
    ledger = (ManagedLedgerImpl) topic.getManagedLedger();
    subscription = topic.getSubscription(SUBSCRIPTION);
    cursor = (ManagedCursorImpl) subscription.getCursor();
    producer = broker.client.newProducer().topic(TOPIC).enableBatching(false).create();
    consumers = new Consumers(broker.client, subscription, run.config().get("consumers"));
    reads = new Reads(cursor, run.fixes().contains("copy-position"));
    for (HeldCalls held : HeldCalls.values()) {
      held.clear();
    }
  }

  @Override
  public List<Step> steps() {
    List<Step> steps = new ArrayList<>();
    reads.checkStep().ifPresent(next -> steps.add(step(next, SYSTEM, reads::advanceCheck)));
    // Pulsar runs wake-ups and completions on one thread, so a wake-up that is due goes first.
    if (HeldCalls.NOTIFICATIONS.any()) {
      steps.add(step("notify", SYSTEM, HeldCalls.NOTIFICATIONS::releaseAll));
    } else if (HeldCalls.LEDGER_READS.any()) {
      steps.add(step("complete", SYSTEM, this::complete));
    }
    if (HeldCalls.READ_REQUESTS.any()
        && consumers.active().isPresent()
        && Sightings.op().isEmpty()) {
      steps.add(new Step("read", SYSTEM, this::read));
    }
    if (HeldCalls.TIMERS.any() && reads.checkStep().isEmpty()) {
      steps.add(step("check", SYSTEM, reads::beginCheck));
    }
    addUserSteps(steps);
    return steps;
  }

  private void addUserSteps(List<Step> steps) {
    for (String name : consumers.names()) {
      steps.add(
          consumers.connected().contains(name)
              ? step("disconnect " + name, USER, () -> consumers.disconnect(name))
              : step("connect " + name, USER, () -> consumers.connect(name)));
    }
    steps.add(step("publish", USER, () -> producer.send(new byte[1])));
    Position lastSent = ledger.getPreviousPosition(cursor.getReadPosition());
    if (consumers.active().isPresent()
        && lastSent.compareTo(cursor.getMarkDeletedPosition()) > 0
        && (Sightings.op().isEmpty() || readIsForActiveConsumer())) {
      steps.add(step("ack", USER, () -> consumers.acknowledge(lastSent)));
    }
  }

  private Step step(String text, Step.Kind kind, Step.Action action) {
    return Step.certain(
        text,
        kind,
        () -> {
          action.run();
          drain();
        });
  }

  /** Waits for the tasks in Pulsar's executors, and for those that they hand on. */
  private void drain() throws Exception {
    for (int round = 0; round < 2; round++) {
      CompletableFuture.runAsync(() -> {}, ledger.getExecutor()).get();
      if (subscription.getDispatcher() != null) {
        var executor =
            (Executor) FieldUtils.readField(subscription.getDispatcher(), "executor", true);
        CompletableFuture.runAsync(() -> {}, executor).get();
      }
    }
  }

  private boolean read() throws Exception {
    readFor = consumers.active();
    return reads.start();
  }

  private boolean readIsForActiveConsumer() {
    return readFor.isPresent() && readFor.get() == consumers.active().orElse(null);
  }

  /**
   * A real read stops at the last entry that there was when its op was created, or sooner, and the
   * dispatcher reads again for the rest. The model's one step stands for all of these reads.
   */
  private void complete() throws Exception {
    deliveredByRead = new ArrayList<>(List.of(finishRead()));
    while (readIsForActiveConsumer() && cursor.hasMoreEntries()) {
      reads.releaseRequests();
      deliveredByRead.add(finishRead());
    }
  }

  private long finishRead() throws Exception {
    Optional<Consumer> active = consumers.active();
    long sentBefore = active.map(Consumer::getMsgOutCounter).orElse(0L);
    HeldCalls.READ_REQUESTS.clear();
    Wait.until(
        "the read ends",
        () -> {
          HeldCalls.LEDGER_READS.releaseAll();
          drain();
          return Sightings.op().isEmpty();
        });
    drain();
    if (active.isEmpty()) {
      return 0;
    }
    Wait.until("the dispatcher wants to read on", HeldCalls.READ_REQUESTS::any);
    long sent = active.get().getMsgOutCounter() - sentBefore;
    consumers.receive(active.get().consumerName(), sent);
    return sent;
  }

  @Override
  public Map<String, Object> facts() throws Exception {
    var stats = topic.getInternalStats(false).get();
    var cursorStats = stats.cursors.get(SUBSCRIPTION);
    Map<String, Object> facts = new HashMap<>();
    facts.put("/lastConfirmedEntry", entryOf(stats.lastConfirmedEntry));
    facts.put("/waitingCursorsCount", stats.waitingCursorsCount);
    facts.put("/cursor/markDeletePosition", entryOf(cursorStats.markDeletePosition));
    facts.put("/cursor/readPosition", entryOf(cursorStats.readPosition));
    facts.put("/cursor/waitingReadOp", cursorStats.waitingReadOp);
    facts.put("/cursor/pendingReadOps", cursorStats.pendingReadOps);
    facts.put("/cursor/subscriptionHavePendingRead", cursorStats.subscriptionHavePendingRead);
    facts.put("/pendingNotifications", HeldCalls.NOTIFICATIONS.count());
    facts.put("/consumers", consumers.connected());
    facts.put("/activeConsumer", consumers.active().map(Consumer::consumerName).orElse(null));
    facts.put("/received", consumers.received());
    facts.put("/repeats", consumers.repeats());
    facts.put("delivered by each read", deliveredByRead);
    reads.addFacts(facts);
    return facts;
  }

  /** A position is written {@code LEDGER:ENTRY}, and a run stays within one ledger. */
  private static long entryOf(String position) {
    return Long.parseLong(position.split(":")[1]);
  }

  @Override
  public Map<String, String> printouts() throws Exception {
    var printer = ObjectMapperFactory.create().writerWithDefaultPrettyPrinter();
    String stats = printer.writeValueAsString(broker.admin.topics().getInternalStats(TOPIC));
    return Map.of("stats-internal", stats + "\n");
  }

  @Override
  public void finish() throws Exception {
    for (String name : consumers.connected()) {
      consumers.disconnect(name);
    }
    producer.close();
    broker.admin.topics().delete(TOPIC);
    reads.finish();
  }
}
