package faultscope.hbase;

import java.io.IOException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import org.apache.hadoop.hbase.Cell;
import org.apache.hadoop.hbase.CellUtil;
import org.apache.hadoop.hbase.HConstants;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.Result;
import org.apache.hadoop.hbase.client.ResultScanner;
import org.apache.hadoop.hbase.client.Scan;
import org.apache.hadoop.hbase.client.Table;
import org.apache.hadoop.hbase.filter.PrefixFilter;
import org.apache.hadoop.hbase.util.Bytes;
import org.apache.hadoop.hbase.zookeeper.ZKUtil;

/** What an operator is asked to look up. The values are HBase's; the layout is made here. */
final class Printouts {
  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("yyyy-MM-dd'T'HH:mm:ss.SSS").withZone(ZoneOffset.UTC);

  private Printouts() {}

  /** The scan of a table's barriers, laid out as HBase's shell lays it out in a pipe. */
  static String metaScan(Cluster cluster, TableName table) throws IOException {
    Scan scan =
        new Scan()
            .setFilter(new PrefixFilter(Bytes.toBytes(table + ",")))
            .addColumn(HConstants.REPLICATION_BARRIER_FAMILY, HConstants.SEQNUM_QUALIFIER)
            .readVersions(100);
    StringBuilder text = new StringBuilder("ROW  COLUMN+CELL\n");
    int rows = 0;
    try (Table meta = cluster.connection.getTable(TableName.META_TABLE_NAME);
        ResultScanner scanner = meta.getScanner(scan)) {
      for (Result row : scanner) {
        row.listCells().forEach(cell -> text.append(line(cell)));
        rows++;
      }
    }
    return text + "%d row(s)\n".formatted(rows);
  }

  private static String line(Cell cell) {
    return " %s column=%s:%s, timestamp=%s, value=%s\n"
        .formatted(
            Bytes.toStringBinary(CellUtil.cloneRow(cell)),
            Bytes.toStringBinary(CellUtil.cloneFamily(cell)),
            Bytes.toStringBinary(CellUtil.cloneQualifier(cell)),
            TIME.format(Instant.ofEpochMilli(cell.getTimestamp())),
            Bytes.toStringBinary(CellUtil.cloneValue(cell)));
  }

  /** Each region's znode, and the id that it holds. */
  static String pushed(Cluster cluster, List<Region> regions) throws Exception {
    StringBuilder text = new StringBuilder();
    for (Region region : regions) {
      String name = region.info.getEncodedName();
      String znode =
          "/hbase/replication/regions/%s/%s/%s-%s"
              .formatted(name.substring(0, 2), name.substring(2, 4), name.substring(4), Peer.ID);
      byte[] data = ZKUtil.getData(cluster.master.getZooKeeper(), znode);
      text.append("%s pushedSeqId=%d\n".formatted(znode, ZKUtil.parseWALPositionFrom(data)));
    }
    return text.toString();
  }
}
