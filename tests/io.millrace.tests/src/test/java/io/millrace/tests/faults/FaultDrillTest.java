package io.millrace.tests.faults;

import io.millrace.testkit.faults.FaultDrill;
import io.millrace.testkit.faults.Target;
import java.util.List;

class FaultDrillTest extends FaultDrill {
  @Override
  protected List<Target> targets() {
    return Targets.all();
  }

  @Override
  protected String alwaysDrilled() {
    return "file csv [KF]|postgres truncate [CR]|mariadb drop [KC]|(h2|sqlite) truncate|ojai drop|sftp put CUT";
  }
}
