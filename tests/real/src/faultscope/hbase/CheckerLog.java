package faultscope.hbase;

import java.io.StringWriter;
import org.apache.log4j.Level;
import org.apache.log4j.Logger;
import org.apache.log4j.PatternLayout;
import org.apache.log4j.WriterAppender;

/** What {@code SerialReplicationChecker} logs at DEBUG in one run, in HBase's usual layout. */
final class CheckerLog {
  private static final Logger CHECKER =
      Logger.getLogger("org.apache.hadoop.hbase.replication.regionserver.SerialReplicationChecker");
  private static final String LAYOUT = "%d{yyyy-MM-dd'T'HH:mm:ss,SSS} %-5p [%t] %c{2}: %m%n";

  private final StringWriter text = new StringWriter();

  CheckerLog() {
    CHECKER.setLevel(Level.DEBUG);
    CHECKER.removeAllAppenders();
    CHECKER.addAppender(new WriterAppender(new PatternLayout(LAYOUT), text));
  }

  String text() {
    return text.toString();
  }

  /** The model's word for the refusal that was logged last. */
  String lastReason() {
    String line = text().lines().reduce((earlier, later) -> later).orElseThrow();
    if (line.contains("Previous range")) {
      return "previous-range";
    }
    if (line.contains("region is opening")) {
      return "opening";
    }
    throw new IllegalStateException("not a known refusal: " + line);
  }
}
