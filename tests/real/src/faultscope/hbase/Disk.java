package faultscope.hbase;

import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.permission.FsPermission;

/** The local disk in place of HDFS, without the {@code chmod} process that Hadoop runs per file. */
public final class Disk extends RawLocalFileSystem {
  @Override
  public void setPermission(Path path, FsPermission permission) {}
}
