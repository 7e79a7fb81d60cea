package io.millrace.tests.talend;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.Test;

class RepositoryTest extends ImportFixture {
  private static final String TABLE =
      "<ownedElement label='%s'><feature label='id' talendType='id_Integer' key='true'/><feature label='name' talendType='id_String' length='9'/></ownedElement>";

  private void item(String path, String kind, String xml) {
    here.write("talend/" + path + "_0.1.item", "<XMI>" + xml + "</XMI>");
    here.write(
        "talend/" + path + "_0.1.properties",
        "<XMI><Property id='" + path + "'/><" + kind + "Item/></XMI>");
  }

  @Test
  void whatNoJobUsesIsImportedOrReported() throws IOException {
    item(
        "metadata/connections/shop",
        "DatabaseConnection",
        "<DatabaseConnection URL='jdbc:postgresql://db.test/shop?sslpassword=hush1' Username='context.login' Password='hush2' ContextId='context/logins'/>"
            + TABLE.formatted("customers"));
    item(
        "metadata/fileDelimited/towns",
        "DelimitedFileConnection",
        "<DelimitedFileConnection FilePath='C:/towns.csv'/>"
            + TABLE.formatted("metadata").replace("'9'", "'7'"));
    item(
        "context/logins",
        "Context",
        "<ContextType name='Prod'><contextParameter name='login' value='etl'/><contextParameter name='pin' type='id_Password' value='hush3'/></ContextType>");
    item("businessProcess/plan", "BusinessProcess", "");
    item("metadata/connections/cut", "DatabaseConnection", "<DatabaseConnection");
    here.write("talend/joblets/Spare_0.1.item", Samples.hello("spare").joblet());
    job(
        "say",
        new ItemFile()
            .context("Default", "login:String=me")
            .node("tJava_1", "CODE=System.out.println(context.login);"));

    imported().says("4 further file(s) from the repository, 3 item(s) left out");
    assertThat(everything()).doesNotContain("hush");
    assertThat(here.read("new/import-report.md"))
        .contains(
            "plan_0.1.item: Millrace has nothing",
            "Spare_0.1.item: no job uses",
            "cut_0.1.item: the XML is damaged",
            "path C:/towns.csv");
    assertThat(here.read("new/schemas/shop-customers.yaml"))
        .isEqualTo("id: int key\nname: string(9)\n");
    assertThat(here.read("new/connections/shop.yaml"))
        .contains("user: etl", "password: ${env:SHOP_PASSWORD_2}");
    here.millrace("check", "new").succeeds();
    assertThat(run("say", "--context", "logins-Prod").succeeds().out()).isEqualTo("etl\n");
  }

  @Test
  void whatAJobBringsAlongIsNotImportedTwice() {
    item(
        "metadata/genericSchema/people",
        "GenericSchemaConnection",
        "<GenericSchemaConnection/>" + TABLE.formatted("metadata"));
    job(
        "read",
        new ItemFile()
            .node(
                "tFileInputDelimited_1",
                "FILENAME='a.csv'",
                "SCHEMA:SCHEMA_TYPE=REPOSITORY",
                "SCHEMA:REPOSITORY_SCHEMA_TYPE=metadata/genericSchema/people - metadata")
            .schema("id:Integer name:String"));
    imported();
    assertThat(here.path("new/schemas").toFile().list()).containsExactly("people.yaml");
  }
}
