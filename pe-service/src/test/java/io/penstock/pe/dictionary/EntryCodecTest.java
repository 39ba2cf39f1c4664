package io.penstock.pe.dictionary;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.penstock.api.Failure;
import io.penstock.api.job.JobState;
import io.penstock.api.job.Totals;
import io.penstock.core.block.BucketMap;
import io.penstock.core.catalog.Column;
import io.penstock.core.catalog.TableDefinition;
import io.penstock.core.catalog.TableName;
import io.penstock.core.record.Layout;
import io.penstock.core.record.RecordFormat;
import io.penstock.core.record.SessionCharset;
import io.penstock.core.type.DataType;
import io.penstock.core.type.Kind;
import io.penstock.platform.load.BlockSet;
import io.penstock.platform.load.InputPosition;
import io.penstock.schemas.DictionaryRecord;
import io.penstock.schemas.Wire;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** This JSON is in users' dictionary topics: renaming a component would silently lose its value. */
final class EntryCodecTest {
  private static final TableName NAME = new TableName("Db", "t");

  @Test
  void database() {
    assertStored(new DatabaseEntry("Db", "me"), "database/DB", "{'name':'Db','owner':'me'}");
  }

  @Test
  void counters() {
    assertStored(
        new CountersEntry(1, 2, 3, List.of(4L, 5L)),
        "counters/",
        "{'epoch':1,'version':2,'lastJob':3,'blockEnds':[4,5]}");
  }

  @Test
  void commit() {
    assertStored(
        new CommitEntry(1, 2, List.of(3), List.of(4L)),
        "commit/2",
        "{'transaction':1,'version':2,'amps':[3],'droppedStorage':[4]}");
  }

  @Test
  void placement() {
    assertStored(
        new PlacementEntry(BucketMap.even(2)),
        "placement/",
        "{'buckets':{'amps':2,'owners':[" + "0,1,".repeat(511) + "0,1]}}");
  }

  @Test
  void table() {
    TableDefinition definition =
        new TableDefinition(
            NAME,
            true,
            List.of(
                new Column("a", DataType.of(Kind.INTEGER), false, "A", "1", "(0)"),
                Column.of("b", DataType.of(Kind.VARCHAR, 9).inUnicode())),
            new TableDefinition.Index("p", true, List.of(0)),
            "a",
            List.of(new TableDefinition.Index(null, false, List.of(1))),
            List.of("a>0"),
            List.of(new TableDefinition.ForeignKey(List.of(0), NAME, List.of("a"), true)));
    assertStored(
        new TableEntry(definition, 1, 2, 3),
        "table/2/DB.T",
        """
        {'definition':{'name':{'database':'Db','table':'t'},'multiset':true,'columns':[
        {'name':'a','type':{'kind':'INTEGER','length':0,'scale':0,'unicode':false,'casing':'NOT_CASESPECIFIC'},
        'nullable':false,'title':'A','defaultValue':'1','compress':'(0)'},
        {'name':'b','type':{'kind':'VARCHAR','length':9,'scale':0,'unicode':true,'casing':'NOT_CASESPECIFIC'},
        'nullable':true}],
        'primaryIndex':{'name':'p','unique':true,'columns':[0]},'partitionBy':'a',
        'secondaryIndexes':[{'unique':false,'columns':[1]}],'checks':['a>0'],
        'foreignKeys':[{'columns':[0],'parent':{'database':'Db','table':'t'},
        'parentColumns':['a'],'enforced':true}]},'storage':1,'rows':2,'job':3}
        """);
  }

  @Test
  void job() {
    Layout layout =
        new Layout(
            new RecordFormat(RecordFormat.Framing.TEXT, null),
            SessionCharset.UTF8,
            true,
            false,
            List.of(new Layout.Field("f", DataType.of(Kind.INTEGER), "0")));
    assertStored(
        new JobEntry(
            1,
            new JobEntry.Purpose(
                "fastload",
                "me",
                NAME,
                new TableName("Db", "e1"),
                new TableName("Db", "e2"),
                true,
                2),
            new JobEntry.Status(JobState.INTERRUPTED, 3, 4, new Failure(5, "why"), true),
            new JobEntry.Progress(
                List.of(new InputPosition("in", 1, 2, 3, 4, 5, 6, true)),
                1,
                new Totals(1, 2, 3, 4, 5, 6, 7, 8),
                BlockSet.of(1, 2, 4, 5),
                BlockSet.EMPTY,
                Map.of(1L, layout)),
            List.of(6L)),
        "job/1",
        """
        {'id':1,'purpose':{'utility':'fastload','user':'me','table':{'database':'Db','table':'t'},
        'errorTable1':{'database':'Db','table':'e1'},'errorTable2':{'database':'Db','table':'e2'},
        'keepErrorTables':true,'startedAtMillis':2},
        'status':{'state':'INTERRUPTED','attempt':3,'updatedAtMillis':4,
        'stop':{'code':5,'message':'why'},'reported':true},
        'progress':{'inputs':[{'name':'in','recipe':1,'bytes':2,'checksum':3,'records':4,
        'errors':5,'fieldCount':6,'complete':true}],'sealedInputs':1,
        'totals':{'read':1,'skippedByRange':2,'skippedAsBad':3,'cut':4,'errorTable1':5,
        'errorTable2':6,'inserted':7,'duplicates':8},
        'rows':{'shares':{'1':{'ranges':[{'first':2,'end':3}],'rows':4,'bytes':5}}},
        'errors':{'shares':{}},'layouts':{'1':{'format':{'framing':'TEXT'},'charset':'UTF8',
        'indicators':true,'ansiDates':false,'fields':[{'name':'f',
        'type':{'kind':'INTEGER','length':0,'scale':0,'unicode':false,'casing':'NOT_CASESPECIFIC'},
        'nullIf':'0'}]}}},'blockFloor':[6]}
        """);
  }

  @Test
  void refusesWhatANewerVersionWrote() {
    assertThatThrownBy(() -> EntryCodec.decode("database/DB", stored(2, "{}")))
        .hasMessageContaining("newer Penstock");
    assertThatThrownBy(() -> EntryCodec.decode("macro/M", stored(1, "{}")))
        .hasMessageContaining("newer Penstock");
  }

  private static void assertStored(Entry entry, String key, String text) {
    String json = text.replace('\'', '"').replace("\n", "");
    DictionaryRecord written = Wire.DICTIONARY_RECORD.decode(EntryCodec.encode(entry));
    assertThat(entry.key()).isEqualTo(key);
    assertThat(written.getFormatVersion()).isOne();
    assertThat(UTF_8.decode(written.getJson()).toString()).isEqualTo(json);
    assertThat(EntryCodec.decode(key, stored(1, json))).isEqualTo(entry);
  }

  private static byte[] stored(int formatVersion, String json) {
    return Wire.DICTIONARY_RECORD.encode(new DictionaryRecord(formatVersion, UTF_8.encode(json)));
  }
}
