<?xml version="1.0" encoding="UTF-8"?>
<configuration>
  <!-- Loopback only, on free ports, with no web pages. -->
  <property name="hbase.zookeeper.quorum" value="127.0.0.1"/>
  <property name="hbase.master.hostname" value="localhost"/>
  <property name="hbase.unsafe.regionserver.hostname" value="localhost"/>
  <property name="hbase.master.ipc.address" value="127.0.0.1"/>
  <property name="hbase.regionserver.ipc.address" value="127.0.0.1"/>
  <property name="hbase.master.port" value="0"/>
  <property name="hbase.regionserver.port" value="0"/>
  <property name="hbase.master.info.port" value="-1"/>
  <property name="hbase.regionserver.info.port" value="-1"/>

  <!-- The local disk. -->
  <property name="fs.file.impl" value="faultscope.hbase.Disk"/>
  <property name="hbase.wal.provider" value="filesystem"/>
  <property name="hbase.unsafe.stream.capability.enforce" value="false"/>

  <!-- Small servers, since many come and go in one process. -->
  <property name="hfile.block.cache.size" value="0"/>
  <property name="hbase.hregion.memstore.mslab.enabled" value="false"/>
  <property name="hbase.regionserver.handler.count" value="3"/>
  <property name="hbase.regionserver.metahandler.count" value="4"/>
  <property name="hbase.netty.worker.count" value="1"/>
  <property name="hbase.regionserver.hlog.syncer.count" value="1"/>
  <property name="hbase.shutdown.hook" value="false"/>

  <!-- Short pauses. -->
  <property name="hbase.master.wait.on.regionservers.mintostart" value="1"/>
  <property name="hbase.master.wait.on.regionservers.maxtostart" value="1"/>
  <property name="hbase.regionserver.msginterval" value="200"/>
  <property name="hbase.assignment.dispatch.wait.msec" value="5"/>
  <property name="hbase.procedure.remote.dispatcher.delay.msec" value="5"/>
  <property name="hbase.client.pause" value="20"/>
  <property name="hbase.client.retries.number" value="100"/>
  <property name="hbase.serial.replication.waiting.ms" value="1"/>
  <property name="replication.sleep.before.failover" value="0"/>
  <property name="replication.source.sleepforretries" value="40"/>
  <property name="replication.source.maxretriesmultiplier" value="1"/>

  <!-- Nothing expires or is cleaned up, however slow the machine. -->
  <property name="hbase.zookeeper.property.tickTime" value="30000"/>
  <property name="hbase.zookeeper.property.maxSessionTimeout" value="600000"/>
  <property name="zookeeper.session.timeout" value="600000"/>
  <property name="hbase.master.cleaner.interval" value="86400000"/>
  <property name="hbase.regionserver.abort.timeout" value="86400000"/>
</configuration>
