package faultscope.hbase;

import faultscope.replay.Wait;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.hbase.MetaTableAccessor;
import org.apache.hadoop.hbase.MetaTableAccessor.ReplicationBarrierResult;
import org.apache.hadoop.hbase.client.Put;
import org.apache.hadoop.hbase.client.RegionInfo;
import org.apache.hadoop.hbase.client.Table;
import org.apache.hadoop.hbase.master.RegionPlan;
import org.apache.hadoop.hbase.master.RegionState;
import org.apache.hadoop.hbase.replication.ReplicationException;
import org.apache.hadoop.hbase.util.Bytes;

/** A region, and the steps that act on it. Each returns once its effects are all in. */
final class Region {
  static final byte[] FAMILY = Bytes.toBytes("f");

  final String name;
  final RegionInfo info;
  private final Cluster cluster;
  private String target;

  /** The region holds the row that is its name. */
  Region(Cluster cluster, String name, RegionInfo info) {
    this.cluster = cluster;
    this.name = name;
    this.info = info;
  }

  /** The running server on which the region is open or opening. */
  Optional<String> server() {
    return cluster.servers.keySet().stream()
        .filter(
            id -> cluster.servers.get(id).serves(info) || cluster.servers.get(id).isOpening(info))
        .findFirst();
  }

  boolean isOn(String server) {
    return server().equals(Optional.of(server));
  }

  boolean isOpen() {
    return server().isPresent() && host().serves(info);
  }

  boolean isOpening() {
    return server().isPresent() && host().isOpening(info);
  }

  boolean canOpenOn(String server) {
    return cluster.master.wantsToAssign(info) && (target == null || target.equals(server));
  }

  boolean hasUnflushed() {
    return isOpen() && host().getRegion(info.getEncodedName()).getMemStoreDataSize() > 0;
  }

  void put() throws IOException {
    cluster.connection.clearRegionLocationCache();
    try (Table table = cluster.connection.getTable(info.getTable())) {
      table.put(new Put(Bytes.toBytes(name)).addColumn(FAMILY, FAMILY, FAMILY));
    }
  }

  void flush() throws IOException {
    cluster.connection.getAdmin().flushRegion(info.getRegionName());
  }

  void move(String server) throws Exception {
    target = server;
    var plan =
        new RegionPlan(info, host().getServerName(), cluster.servers.get(server).getServerName());
    cluster.master.getAssignmentManager().moveAsync(plan);
    awaitUnassigned();
  }

  void awaitUnassigned() throws Exception {
    Wait.until(
        name + " wants a server", () -> cluster.master.wantsToAssign(info) && server().isEmpty());
  }

  void open(String server) throws Exception {
    target = null;
    cluster.master.assign(info, cluster.servers.get(server).getServerName());
    Wait.until(name + " is opening", this::isOpening);
  }

  void confirm() throws Exception {
    host().confirm(info);
    var node = cluster.master.getAssignmentManager().getRegionStates().getRegionStateNode(info);
    Wait.until(name + " is open", () -> isOpen() && !node.isInTransition());
  }

  RegionState.State state() throws IOException {
    return metaRow().getState();
  }

  List<Long> barriers() throws IOException {
    return Arrays.stream(metaRow().getBarriers()).boxed().toList();
  }

  long pushed() throws ReplicationException {
    return cluster.queueStorage().getLastSequenceId(info.getEncodedName(), Peer.ID);
  }

  private ReplicationBarrierResult metaRow() throws IOException {
    return MetaTableAccessor.getReplicationBarrierResult(
        cluster.connection, info.getTable(), Bytes.toBytes(name), info.getEncodedNameAsBytes());
  }

  private Server host() {
    return cluster.servers.get(server().orElseThrow());
  }
}
