package io.sheetberg.job.graph;

import java.util.ArrayList;
import java.util.List;
import java.util.ServiceLoader;
import java.util.concurrent.CompletableFuture;
import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.runtime.dispatcher.DispatcherGateway;
import org.apache.flink.runtime.dispatcher.SessionDispatcherFactory;
import org.apache.flink.runtime.dispatcher.runner.DefaultDispatcherRunnerFactory;
import org.apache.flink.runtime.entrypoint.component.DefaultDispatcherResourceManagerComponentFactory;
import org.apache.flink.runtime.entrypoint.component.DispatcherResourceManagerComponentFactory;
import org.apache.flink.runtime.minicluster.MiniCluster;
import org.apache.flink.runtime.minicluster.MiniClusterConfiguration;
import org.apache.flink.runtime.resourcemanager.StandaloneResourceManagerFactory;
import org.apache.flink.runtime.rest.RestEndpointFactory;
import org.apache.flink.runtime.rest.handler.RestHandlerConfiguration;
import org.apache.flink.runtime.rest.handler.RestHandlerSpecification;
import org.apache.flink.runtime.rpc.RpcSystem;
import org.apache.flink.runtime.webmonitor.WebMonitorEndpoint;
import org.apache.flink.shaded.netty4.io.netty.channel.ChannelInboundHandler;
import org.apache.flink.util.Reference;

/**
 * Flink inside this process, with a REST endpoint that serves nothing. Flink cannot do without the
 * endpoint, but its handlers are slow to start and would take jobs from any user of the machine.
 */
final class LocalCluster extends MiniCluster {
  LocalCluster(Configuration options, int slots) {
    super(
        new MiniClusterConfiguration.Builder()
            .setConfiguration(options)
            .setCommonBindAddress("127.0.0.1")
            .setNumSlotsPerTaskManager(slots)
            .build(),
        () -> Reference.owned(rpcSystem()));
  }

  @Override
  protected DispatcherResourceManagerComponentFactory
      createDispatcherResourceManagerComponentFactory() {
    return new DefaultDispatcherResourceManagerComponentFactory(
        DefaultDispatcherRunnerFactory.createSessionRunner(SessionDispatcherFactory.INSTANCE),
        StandaloneResourceManagerFactory.getInstance(),
        emptyEndpoint());
  }

  /** The launcher has it on the class path; elsewhere Flink unpacks it first. */
  private static RpcSystem rpcSystem() {
    return ServiceLoader.load(RpcSystem.class).findFirst().orElseGet(RpcSystem::load);
  }

  private static RestEndpointFactory<DispatcherGateway> emptyEndpoint() {
    return (options, dispatcher, resources, blobs, executor, metrics, election, onError) -> {
      RestHandlerConfiguration rest = RestHandlerConfiguration.fromConfiguration(options);
      return new WebMonitorEndpoint<>(
          dispatcher,
          options,
          rest,
          resources,
          blobs,
          executor,
          metrics,
          election,
          RestEndpointFactory.createExecutionGraphCache(rest),
          onError) {
        @Override
        protected List<Tuple2<RestHandlerSpecification, ChannelInboundHandler>> initializeHandlers(
            CompletableFuture<String> address) {
          return new ArrayList<>();
        }
      };
    };
  }
}
