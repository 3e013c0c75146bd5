package servers;

import org.apache.rocketmq.store.ha.DefaultHAService;

/** RocketMQ opens its replication port on every address, and has no setting against that. */
public final class NoReplication extends DefaultHAService {
  @Override
  public void start() {}
}
