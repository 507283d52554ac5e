package faultscope.hbase;

import faultscope.replay.Wait;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hbase.client.RegionInfo;
import org.apache.hadoop.hbase.regionserver.HRegionServer;
import org.apache.hadoop.hbase.wal.AbstractFSWALProvider;

/** HBase's region server, which tells the master of an opened region only when it is told to. */
final class Server extends HRegionServer {
  private final Map<RegionInfo, CompletableFuture<Boolean>> unconfirmed = new ConcurrentHashMap<>();

  Server(Configuration conf) throws IOException {
    super(conf);
  }

  @Override
  public void postOpenDeployTasks(PostOpenDeployContext context) throws IOException {
    RegionInfo region = context.getRegion().getRegionInfo();
    if (!region.getTable().isSystemTable()) {
      CompletableFuture<Boolean> survived = new CompletableFuture<>();
      unconfirmed.put(region, survived);
      if (!survived.join()) {
        throw new IOException("crashed while opening " + region.getEncodedName());
      }
    }
    super.postOpenDeployTasks(context);
  }

  boolean isOpening(RegionInfo region) {
    return unconfirmed.containsKey(region);
  }

  boolean serves(RegionInfo region) {
    return getRegion(region.getEncodedName()) != null;
  }

  void confirm(RegionInfo region) {
    unconfirmed.remove(region).complete(true);
  }

  Path wal() throws IOException {
    return AbstractFSWALProvider.getCurrentFileName(getWAL(null));
  }

  /** HBase's own simulated {@code kill -9}: no region is flushed or closed. */
  void crash() throws InterruptedException {
    kill();
    join();
    unconfirmed.values().forEach(survived -> survived.complete(false));
    // A killed process would take these with it.
    stopServiceThreads();
  }

  /** A graceful stop, which left to itself would close the regions in any order. */
  void shutDown(List<RegionInfo> regions) throws Exception {
    for (RegionInfo region : regions) {
      closeRegion(region.getEncodedName(), false, null);
      Wait.until("a region closes", () -> !serves(region));
    }
    stop("restart");
    join();
  }
}
