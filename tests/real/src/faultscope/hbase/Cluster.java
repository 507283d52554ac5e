package faultscope.hbase;

import faultscope.replay.Wait;
import java.nio.file.Path;
import java.util.SortedMap;
import java.util.TreeMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hbase.HBaseConfiguration;
import org.apache.hadoop.hbase.HConstants;
import org.apache.hadoop.hbase.client.Connection;
import org.apache.hadoop.hbase.client.ConnectionFactory;
import org.apache.hadoop.hbase.replication.ReplicationQueueStorage;
import org.apache.hadoop.hbase.zookeeper.MiniZooKeeperCluster;
import org.apache.hadoop.metrics2.lib.DefaultMetricsSystem;

/** ZooKeeper, a master, a server for the system's tables that never fails, and rs1 and rs2. */
final class Cluster {
  final Configuration conf = HBaseConfiguration.create();
  final Master master;
  final Connection connection;
  final SortedMap<String, Server> servers = new TreeMap<>();

  Cluster(Path data) throws Exception {
    DefaultMetricsSystem.setMiniClusterMode(true);
    conf.set("hbase.tmp.dir", data.toString());
    conf.set(HConstants.HBASE_DIR, data.resolve("hbase").toUri().toString());
    int port = new MiniZooKeeperCluster(conf).startup(data.resolve("zookeeper").toFile());
    conf.setInt(HConstants.ZOOKEEPER_CLIENT_PORT, port);

    master = new Master(new Configuration(conf));
    master.start();
    new Server(new Configuration(conf)).start();
    Wait.until("the master is up", master::isInitialized);
    master.balanceSwitch(false);
    connection = ConnectionFactory.createConnection(conf);
    start("rs1");
    start("rs2");
  }

  /** Starts a server, in place of any that had the name. */
  void start(String name) throws Exception {
    Server server = new Server(new Configuration(conf));
    server.start();
    Wait.until(
        name + " can take regions",
        () ->
            server.isOnline()
                && master
                    .getServerManager()
                    .createDestinationServersList()
                    .contains(server.getServerName()));
    servers.put(name, server);
  }

  ReplicationQueueStorage queueStorage() {
    return master.getReplicationPeerManager().getQueueStorage();
  }
}
