package faultscope.pulsar;

import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;
import org.apache.bookkeeper.conf.ServerConfiguration;
import org.apache.pulsar.broker.PulsarService;
import org.apache.pulsar.broker.ServiceConfiguration;
import org.apache.pulsar.client.admin.PulsarAdmin;
import org.apache.pulsar.client.api.PulsarClient;
import org.apache.pulsar.common.policies.data.ClusterData;
import org.apache.pulsar.common.policies.data.TenantInfo;
import org.apache.pulsar.metadata.bookkeeper.BKCluster;

/** A broker, a bookie and Pulsar's in-memory metadata store, with clients that use the network. */
final class Broker {
  static final String NAMESPACE = "shop/prod";

  private static final String LOOPBACK = "127.0.0.1";
  private static final String METADATA = "memory:replay";
  private static final String CLUSTER = "replay";

  final PulsarService service;
  final PulsarAdmin admin;
  final PulsarClient client;

  Broker(Path data) throws Exception {
    BKCluster.builder()
        .baseServerConfiguration(bookieConfiguration())
        .metadataServiceUri(METADATA)
        .numBookies(1)
        .dataDir(data.toString())
        .build();
    service = new PulsarService(brokerConfiguration());
    service.start();
    admin = service.getAdminClient();
    client =
        PulsarClient.builder()
            .serviceUrl(service.getBrokerServiceUrl())
            .dnsLookupBind(LOOPBACK, 0)
            .build();

    admin.clusters().createCluster(CLUSTER, ClusterData.builder().build());
    admin
        .tenants()
        .createTenant("shop", TenantInfo.builder().allowedClusters(Set.of(CLUSTER)).build());
    admin.namespaces().createNamespace(NAMESPACE);
  }

  private static ServerConfiguration bookieConfiguration() {
    return new ServerConfiguration()
        .setAdvertisedAddress(LOOPBACK)
        .setListeningInterface("lo")
        .setAllowLoopback(true)
        .setAllowEphemeralPorts(true)
        .setBookiePort(0)
        .setJournalSyncData(false)
        .setDiskUsageThreshold(0.999f);
  }

  private static ServiceConfiguration brokerConfiguration() {
    ServiceConfiguration conf = new ServiceConfiguration();
    conf.setClusterName(CLUSTER);
    conf.setMetadataStoreUrl(METADATA);
    conf.setBindAddress(LOOPBACK);
    conf.setAdvertisedAddress(LOOPBACK);
    conf.setBrokerServicePort(Optional.of(0));
    conf.setWebServicePort(Optional.of(0));
    conf.setManagedLedgerDefaultEnsembleSize(1);
    conf.setManagedLedgerDefaultWriteQuorum(1);
    conf.setManagedLedgerDefaultAckQuorum(1);
    conf.setLoadBalancerEnabled(false);
    // The hooks take every cursor for the run's own, so there must be no other.
    conf.setSystemTopicEnabled(false);
    conf.setTopicLevelPoliciesEnabled(false);
    // The wait for a `read` step is the delay.
    conf.setActiveConsumerFailoverDelayTimeMillis(0);
    return conf;
  }
}
