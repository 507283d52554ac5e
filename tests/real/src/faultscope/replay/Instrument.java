package faultscope.replay;

import static net.bytebuddy.matcher.ElementMatchers.named;

import net.bytebuddy.agent.ByteBuddyAgent;
import net.bytebuddy.agent.builder.AgentBuilder;
import net.bytebuddy.asm.AsmVisitorWrapper;

/** Changes upstream's classes as they load, so that none of their code is copied here. */
public final class Instrument {
  private Instrument() {}

  public static void type(String name, AsmVisitorWrapper... changes) {
    new AgentBuilder.Default()
        .disableClassFormatChanges()
        .with(AgentBuilder.Listener.StreamWriting.toSystemError().withErrorsOnly())
        .type(named(name))
        .transform(
            (builder, type, loader, module, domain) ->
                builder.visit(new AsmVisitorWrapper.Compound(changes)))
        .installOn(ByteBuddyAgent.install());
  }
}
