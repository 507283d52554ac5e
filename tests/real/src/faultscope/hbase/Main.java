package faultscope.hbase;

import faultscope.replay.Program;
import faultscope.replay.Recorder;
import java.nio.file.Path;

/** Records HBase. The arguments are the folder for the records and one for the cluster's data. */
public final class Main {
  private Main() {}

  public static void main(String[] args) {
    Program.run(
        () -> {
          Hooks.install();
          Cluster cluster = new Cluster(Path.of(args[1]));
          new Recorder("hbase", Path.of(args[0]))
              .record(Runs.all(), run -> new SerialTable(cluster, run));
        });
  }
}
