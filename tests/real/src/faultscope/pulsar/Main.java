package faultscope.pulsar;

import faultscope.replay.Program;
import faultscope.replay.Recorder;
import java.nio.file.Path;
import org.apache.pulsar.PulsarVersion;

/** Records Pulsar. The arguments are the folder for the records and one for the broker's data. */
public final class Main {
  private Main() {}

  public static void main(String[] args) {
    Program.run(
        () -> {
          Hooks.install();
          Broker broker = new Broker(Path.of(args[1]));
          new Recorder("pulsar", Path.of(args[0]))
              .record(Runs.of(PulsarVersion.getVersion()), run -> new FailoverTopic(broker, run));
        });
  }
}
