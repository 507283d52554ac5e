package faultscope.hbase;

import java.io.IOException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hbase.ServerName;
import org.apache.hadoop.hbase.client.RegionInfo;
import org.apache.hadoop.hbase.master.HMaster;
import org.apache.hadoop.hbase.master.MasterServices;
import org.apache.hadoop.hbase.master.assignment.AssignmentManager;
import org.apache.hadoop.hbase.master.assignment.RegionStateNode;
import org.apache.hadoop.hbase.master.region.MasterRegion;

/** HBase's master, which assigns a user's region only when and where it is told to. */
final class Master extends HMaster {
  private final Map<RegionInfo, RegionStateNode> unassigned = new ConcurrentHashMap<>();
  private Assigner assigner;

  Master(Configuration conf) throws IOException {
    super(conf);
  }

  @Override
  protected AssignmentManager createAssignmentManager(MasterServices master, MasterRegion store) {
    assigner = new Assigner(master, store);
    return assigner;
  }

  boolean wantsToAssign(RegionInfo region) {
    return unassigned.containsKey(region);
  }

  void assign(RegionInfo region, ServerName server) {
    assigner.release(unassigned.remove(region), server);
  }

  private final class Assigner extends AssignmentManager {
    Assigner(MasterServices master, MasterRegion store) {
      super(master, store);
    }

    @Override
    protected void queueAssign(RegionStateNode node) {
      if (node.isSystemTable()) {
        super.queueAssign(node);
      } else {
        node.getProcedureEvent().suspend();
        unassigned.put(node.getRegionInfo(), node);
      }
    }

    void release(RegionStateNode node, ServerName server) {
      node.lock();
      try {
        node.setRegionLocation(server);
        super.queueAssign(node);
      } finally {
        node.unlock();
      }
    }
  }
}
