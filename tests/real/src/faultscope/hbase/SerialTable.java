package faultscope.hbase;

import static faultscope.replay.Step.Kind.FAULT;
import static faultscope.replay.Step.Kind.SYSTEM;
import static faultscope.replay.Step.Kind.USER;

import faultscope.replay.RealSystem;
import faultscope.replay.Run;
import faultscope.replay.Step;
import faultscope.replay.Wait;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.Future;
import org.apache.hadoop.hbase.HConstants;
import org.apache.hadoop.hbase.ServerName;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.Admin;
import org.apache.hadoop.hbase.client.ColumnFamilyDescriptorBuilder;
import org.apache.hadoop.hbase.client.RegionInfo;
import org.apache.hadoop.hbase.client.TableDescriptor;
import org.apache.hadoop.hbase.client.TableDescriptorBuilder;
import org.apache.hadoop.hbase.master.RegionState;
import org.apache.hadoop.hbase.replication.ReplicationPeerConfig;
import org.apache.hadoop.hbase.util.Bytes;

/** One run on HBase: a new table and a new serial peer, with an empty WAL on each server. */
final class SerialTable implements RealSystem {
  private static final TableName TABLE = TableName.valueOf("orders");
  private static final List<String> REGION_NAMES = List.of("a", "b");

  private record QueueName(String server, int incarnation) {
    @Override
    public String toString() {
      return server + "." + incarnation;
    }
  }

  private record Refusal(String region, long seq, String reason) {}

  private final Cluster cluster;
  private final Admin admin;
  private final CheckerLog log = new CheckerLog();
  private final List<Region> regions = new ArrayList<>();
  private final SortedMap<QueueName, Queue> queues =
      new TreeMap<>(Comparator.comparing(QueueName::server).thenComparing(QueueName::incarnation));

  /** The checker's refusals since anything last changed. */
  private final Map<QueueName, Refusal> refusals = new HashMap<>();

  SerialTable(Cluster cluster, Run run) throws Exception {
    this.cluster = cluster;
    admin = cluster.connection.getAdmin();
    Fixes.apply(run.fixes());
    for (String server : cluster.servers.keySet()) {
      cluster.servers.get(server).getWAL(null).rollWriter(true);
      addQueue(server);
    }
    admin.addReplicationPeer(
        Peer.ID,
        ReplicationPeerConfig.newBuilder()
            .setReplicationEndpointImpl(Peer.class.getName())
            .setSerial(true)
            .build());
    createTable(REGION_NAMES.subList(0, run.config().get("regions")));
  }

  private void createTable(List<String> names) throws Exception {
    TableDescriptor table =
        TableDescriptorBuilder.newBuilder(TABLE)
            .setCompactionEnabled(false)
            .setColumnFamily(
                ColumnFamilyDescriptorBuilder.newBuilder(Region.FAMILY)
                    .setScope(HConstants.REPLICATION_SCOPE_GLOBAL)
                    .build())
            .build();
    byte[][] splits = names.stream().skip(1).map(Bytes::toBytes).toArray(byte[][]::new);
    Future<Void> created = admin.createTableAsync(table, splits);
    Wait.until("the table has regions", () -> admin.getRegions(TABLE).size() == names.size());
    List<RegionInfo> infos = admin.getRegions(TABLE);
    for (int i = 0; i < names.size(); i++) {
      Region region = new Region(cluster, names.get(i), infos.get(i));
      String server = "rs" + (i + 1);
      regions.add(region);
      region.awaitUnassigned();
      region.open(server);
      region.confirm();
      ship(new QueueName(server, 1));
    }
    created.get();
  }

  private void addQueue(String server) throws IOException {
    int earlier = queuesOf(server).size();
    queues.put(new QueueName(server, earlier + 1), new Queue(cluster, cluster.servers.get(server)));
  }

  private SortedMap<QueueName, Queue> queuesOf(String server) {
    return queues.subMap(new QueueName(server, 1), new QueueName(server, Integer.MAX_VALUE));
  }

  @Override
  public List<Step> steps() throws Exception {
    List<Step> steps = new ArrayList<>();
    addRegionSteps(steps);
    addQueueSteps(steps);
    for (String server : cluster.servers.keySet()) {
      steps.add(change("crash " + server, FAULT, () -> replace(server, false)));
      if (regions.stream().noneMatch(region -> region.isOn(server) && region.isOpening())) {
        steps.add(change("restart " + server, USER, () -> replace(server, true)));
      }
    }
    return steps;
  }

  private void addRegionSteps(List<Step> steps) {
    for (Region region : regions) {
      if (region.isOpening()) {
        steps.add(change("confirm " + region.name, SYSTEM, region::confirm));
      }
    }
    for (Region region : regions) {
      if (region.isOpen()) {
        steps.add(change("put " + region.name, USER, region::put));
      }
      if (region.hasUnflushed()) {
        steps.add(change("flush " + region.name, USER, region::flush));
      }
      for (String server : cluster.servers.keySet()) {
        String arguments = region.name + " " + server;
        if (region.canOpenOn(server)) {
          steps.add(change("open " + arguments, SYSTEM, () -> region.open(server)));
        }
        if (region.isOpen() && !region.isOn(server)) {
          steps.add(change("move " + arguments, USER, () -> region.move(server)));
        }
      }
    }
  }

  private void addQueueSteps(List<Step> steps) throws Exception {
    List<Step> ships = new ArrayList<>();
    for (QueueName name : queues.keySet()) {
      Queue queue = queues.get(name);
      if (queue.head().isEmpty()) {
        continue;
      }
      if (queue.owner().isPresent()) {
        ships.add(new Step("ship " + name, SYSTEM, () -> ship(name)));
      } else if (regions.stream().allMatch(Region::isOpen)) {
        cluster.servers.forEach(
            (id, server) ->
                steps.add(change("claim " + name + " " + id, SYSTEM, () -> queue.claim(server))));
      }
    }
    steps.addAll(ships);
  }

  private Step change(String text, Step.Kind kind, Step.Action action) {
    return Step.certain(
        text,
        kind,
        () -> {
          refusals.clear();
          action.run();
        });
  }

  private boolean ship(QueueName name) throws Exception {
    Queue queue = queues.get(name);
    if (queue.ship()) {
      refusals.clear();
      return true;
    }
    Queue.Entry head = queue.head().orElseThrow();
    refusals.put(name, new Refusal(regionOf(head), head.id(), log.lastReason()));
    return false;
  }

  /** Stops a server, starts its next incarnation, and lets the master recover from the loss. */
  private void replace(String server, boolean gracefully) throws Exception {
    List<Region> hosted = regions.stream().filter(region -> region.isOn(server)).toList();
    if (gracefully) {
      cluster.servers.get(server).shutDown(hosted.stream().map(region -> region.info).toList());
    } else {
      cluster.servers.get(server).crash();
    }
    cluster.start(server);
    queues.get(queuesOf(server).lastKey()).awaitArchive();
    addQueue(server);
    for (Region region : hosted) {
      region.awaitUnassigned();
    }
  }

  private String regionOf(Queue.Entry entry) {
    return regions.stream()
        .filter(region -> region.info.getEncodedName().equals(entry.encodedRegion()))
        .findFirst()
        .orElseThrow()
        .name;
  }

  @Override
  public Map<String, Object> facts() throws Exception {
    Map<String, Object> facts = new HashMap<>();
    for (Region region : regions) {
      String at = "/regions/" + region.name;
      facts.put(at + "/server", region.server().orElse(null));
      // Meta goes on saying OPEN of a stopped server's region, which the model calls closed.
      boolean outdated = region.server().isEmpty() && region.state() == RegionState.State.OPEN;
      facts.put(outdated ? "state of " + region.name + " in meta" : at + "/state", region.state());
      facts.put(at + "/barriers", region.barriers());
      facts.put(at + "/pushed", region.pushed());
      facts.put(at + "/received", Peer.received(region.info));
    }
    for (QueueName name : queues.keySet()) {
      Queue queue = queues.get(name);
      String at = "/queues/" + name;
      facts.put(at + "/owner", queue.owner().orElse(null));
      facts.put(at + "/position", queue.position());
      facts.put(at + "/wal", queue.entries().stream().map(this::describe).toList());
    }
    refusals.forEach((name, refusal) -> facts.put("/queues/" + name + "/blocked", refusal));
    return facts;
  }

  private String describe(Queue.Entry entry) {
    return regionOf(entry) + "/" + entry.id() + " " + entry.type();
  }

  @Override
  public Map<String, String> printouts() throws Exception {
    return Map.of(
        "checker-log", log.text(),
        "meta-scan", Printouts.metaScan(cluster, TABLE),
        "pushed", Printouts.pushed(cluster, regions));
  }

  @Override
  public void finish() throws Exception {
    for (Region region : regions) {
      if (region.server().isEmpty()) {
        region.open(cluster.servers.firstKey());
      }
      if (region.isOpening()) {
        region.confirm();
      }
    }
    admin.removeReplicationPeer(Peer.ID);
    for (ServerName server : cluster.queueStorage().getListOfReplicators()) {
      cluster.queueStorage().removeReplicatorIfQueueIsEmpty(server);
    }
    admin.disableTable(TABLE);
    admin.deleteTable(TABLE);
  }
}
