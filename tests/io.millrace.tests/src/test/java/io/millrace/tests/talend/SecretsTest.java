package io.millrace.tests.talend;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.api.settings.Secret;
import io.millrace.migrate.talend.secret.SecretJava;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SecretsTest extends ImportFixture {
  @Test
  void noPasswordOfALoginIsCopied() throws IOException {
    job(
        "logins",
        new ItemFile()
            .context(
                "Default",
                "Shop_Login:String=etl",
                "Shop_Password:Password=hush1",
                "ftpPassword:String=hush2",
                "link:String=https://a:hush3@host.test/")
            .node(
                "tMysqlRow_1",
                "HOST='db.test'",
                "DBNAME='shop'",
                "USER=context.Shop_Login",
                "PASS=enc:system.encryption.key.v1:hush4",
                "QUERY='select 1'")
            .node(
                "tPostgresqlRow_1",
                "HOST='db.test'",
                "DBNAME='crm'",
                "USER='etl'",
                "PASS='hush5'",
                "PROPERTIES='sslpassword=hush6'",
                "QUERY='create user ann password `hush9`'",
                "COMMENT=The password='hush10'")
            .node("tRESTClient_1", "URL='https://api.test/?apiKey=hush7'")
            .table("HEADERS", "NAME|VALUE", "'Authorization'|'Bearer hush8'")
            .node(
                "tFixedFlowInput_1",
                "USE_INLINECONTENT=true",
                "ROWSEPARATOR='\\n'",
                "FIELDSEPARATOR=';'",
                "INLINECONTENT=ftpPassword;hush11")
            .schema("key:String value:String")
            .beside("<note text='Try jdbc:oracle:thin:scott/hush12@db.test'/>"));
    assertThat(imported().err() + everything()).doesNotContain("hush").contains("`CRM_PASSWORD`");
    assertThat(here.read("new/connections/shop.yaml")).contains("password: ${Shop_Password}");
    here.millrace("check", "new").succeeds();
  }

  @Test
  void anInnocentNameHidesNoPassword() throws IOException {
    job(
        "top",
        new ItemFile()
            .context("Default", "a:String=hush1", "given:String=hush2", "env:String=plain1")
            .node("tRunJob_1", "PROCESS=work", "TRANSMIT_WHOLE_CONTEXT=true")
            .table(
                "CONTEXTPARAMS",
                "PARAM_NAME_COLUMN|PARAM_VALUE_COLUMN",
                "b|context.given",
                "c|'hush3'"));
    job("other", new ItemFile().context("Default", "a:String=plain2").node("tJava_1", "CODE=;"));
    job(
        "work",
        new ItemFile()
            .context(
                "Default",
                "a:String=hush4",
                "b:String=hush5",
                "c:String=hush6",
                "d:String=hush7",
                "e:String=hush8",
                "f:String=hush9",
                "pwd:String=hush10",
                "env:String=plain3",
                "host:String=plain4")
            .node(
                "tMysqlRow_1",
                "HOST=context.host",
                "DBNAME='shop'",
                "USER='etl'",
                "PASS=context.env.equals('test') ? context.a : (String) globalMap.get('k')",
                "QUERY='alter user ann identified by `' + context.b + '`'")
            .node("tSetGlobalVar_1")
            .table("VARIABLES", "KEY|VALUE", "'k'|context.f", "'k'|'hush11'")
            .node("tRESTClient_1", "URL='https://u:' + context.c + '@' + context.host")
            .table("HEADERS", "NAME|VALUE", "'X-Api-Key'|context.getProperty('d')")
            .node("tJava_1", "CODE=context.a = context.e; context.setProperty('e', 'hush12');")
            .rows("tFixedFlowInput_1", "key:String value:String", "a;hush13"));
    assertThat(imported().err() + everything())
        .doesNotContain("hush")
        .contains("plain1", "plain2", "plain3", "plain4", "${env:SECRET_PWD}");
    here.millrace("check", "new").succeeds();
  }

  @Test
  void aContextGroupHidesWhatAJobOrAConnectionLogsInWith() throws IOException {
    here.write(
        "talend/context/shop_0.1.item",
        """
    <ContextType name="Default">
      <contextParameter name="a" type="id_String" value="hush1"/>
      <contextParameter name="b" type="id_String" value="hush2"/>
      <contextParameter name="c" type="id_String" value="plain"/>
    </ContextType>""");
    here.write("talend/context/shop_0.1.properties", "<XMI><Property id='G'/><ContextItem/></XMI>");
    here.write(
        "talend/metadata/db_0.1.item", "<DatabaseConnection ContextId='G' Password='context.b'/>");
    job(
        "work",
        new ItemFile()
            .beside(
                "<context name='Default'><contextParameter name='a' type='id_String' value='hush1' repositoryContextId='G'/></context>")
            .node(
                "tJava_1",
                "CODE=java.sql.DriverManager.getConnection('jdbc:h2:mem:', 'etl', context.a);"));

    assertThat(imported().err() + everything()).doesNotContain("hush").contains("plain");
  }

  @Test
  void aPasswordIsFollowedThroughVariablesAndJoblets() throws IOException {
    here.write(
        "talend/joblets/Login_0.1.item",
        new ItemFile()
            .context("Default", "a:String=hush1")
            .node(
                "tMysqlRow_1",
                "HOST='db.test'",
                "DBNAME='shop'",
                "USER='etl'",
                "PASS=context.a",
                "QUERY='select 1'")
            .node("tJava_1", "CODE=String s = 'hush2'; globalMap.put('k', s);")
            .joblet());
    job(
        "work",
        new ItemFile()
            .context(
                "Default", "a:String=hush3", "b:String=hush4", "c:String=hush5", "d:String=plain1")
            .node("Login_1")
            .node(
                "tJava_1",
                "CODE=String s = 'hush6', t = context.b, u = 'plain2' + context.d; context.a = s; globalMap.put('k', t);")
            .node(
                "tJavaFlex_1",
                "CODE_START=String v = 'hush7'; String w = context.c;",
                "CODE_MAIN=new java.net.PasswordAuthentication('etl', ((String) globalMap.get('k')).toCharArray());",
                "CODE_END=java.sql.DriverManager.getConnection('jdbc:h2:mem:', 'etl', v == null ? w : v);"));

    assertThat(imported().err() + everything()).doesNotContain("hush").contains("plain1", "plain2");
    here.millrace("check", "new").succeeds();
  }

  @Test
  void whatARoutineReadsAsASecretIsMasked() {
    here.run(
            """
    job: leak
    components:
      say:
        type: Java
        code: System.err.println("it is " + io.millrace.runtime.job.RoutineSecrets.read("PATH"));
    """)
        .succeeds()
        .says("it is " + Secret.MASK);
  }

  @Test
  void javaReadsItsSecretsFromTheEnvironment() throws IOException {
    here.write(
        "talend/code/routines/Vault_0.1.item",
        "package routines; public class Vault { static String apiKey = \"hush1\"; }");
    job(
        "say",
        new ItemFile()
            .node(
                "tJava_1",
                "CODE=String pwd = 'hush2'; // Was: pwd = 'hush3';\nSystem.out.println(pwd.length() + ' ' + 'a?pwd=hush2&b'.length());"));
    assertThat(imported().err() + everything())
        .doesNotContain("hush")
        .contains(
            "RoutineSecrets.read(\"VAULT_API_KEY\")",
            "`PWD_OF_SAY`: what tJava_1 of say spelt out");
    here.millrace("check", "new").succeeds();
    run("say").exits(1).says("PWD_OF_SAY");
    here.env("PWD_OF_SAY", "123456789");
    assertThat(run("say").succeeds().out()).isEqualTo("9 17\n");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "DriverManager.getConnection(url(a, b), \"etl\", \"hush\")",
        "new PasswordAuthentication(user, \"hush\".toCharArray())",
        "properties.setProperty(\"mail.password\", \"hush\")",
        "source.setPassword(\"hush\")",
        "void open(Map<A, B> m, String p) throws X { login(u, p); } void f() { open(m, \"hush\"); }",
        "void open(final String p) { login(u, p); } void f() { String a = \"hush\"; open(a); }",
        "String a = \"hush\"; DriverManager.getConnection(url, user, a);",
        "String a = \"hush\", b; b = a.trim(); String c = (String) b; source.setPassword(c);",
        "String a = \"hush\"; void open() { new PasswordAuthentication(u, this.a.toCharArray()); }",
        "String a = live(1, 2) == 1 ? \"hush1\" : \"hush2\"; login(user, String.valueOf(a));",
        "String a = \"hush\"; open(\"ftp://ann:\" + a + \"@\" + host);",
        "String a = \"hush\"; sql = \"alter user ann identified by '\" + a + \"'\";",
        "String a = \"hush1\", b = \"hush2\"; context.dbPass = a + b;",
        "String a = \"hush\"; // a = \"hush\";\n globalMap.put(\"password\", a);",
        "row1.password.equals(\"hush\")",
        "context.dbPass = \"hush\"",
        "url + \";password=\" + \"hush\"",
        "\"ftp://ann:hush@hush@files.test/\"",
        "\"alter user ann identified by hush\"",
        "\"create user ann identified with plugin by 'hu''sh hush'\"",
        "\"create login ann with password = N'hush'\"",
        "\"select dblink('host=a password=hush')\"",
        "\"copy t from 's3://b' credentials 'aws_access_key_id=a;aws_secret_access_key=hush'\"",
        "\"{\\\"password\\\": \\\"hush\\\"}\"",
        "\"<wsse:Password Type='text'>hush</wsse:Password>\"",
        "\"mysqldump -u root -phush shop\"",
        "\"curl -u ann:hush https://a.test\"",
        "\"sqoop import --password hush\"",
        "\"https://a.test/?q=1&key=hushhush\"",
        "/* login(user, \"hush\"); // pwd = \"hush\" */"
      })
  void theseAreRecognised(String java) {
    assertThat(SecretJava.replace(java, (word, value) -> "SECRET")).doesNotContain("hush");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "\"update users set password=other where token=? and pwd = :given\"",
        "\"select \\\"password\\\" from \\\"u\\\" where \\\"a\\\".\\\"password\\\" = \\\"b\\\".\\\"pwd\\\"\"",
        "\"select concat('Your password ', pwd, ' expires')\"",
        "\"where password='\" + context.given + \"'\"",
        "System.out.println(\"Password: \" + given + \" is wrong\")",
        "String token = \";\"; String passwordColumn = \"pwd\";",
        "\"https://a.test:8080/ann@home?key=id\"",
        "String url = \"jdbc:h2:mem:\", user = \"etl\"; getConnection(url, user, ask());",
        "String key = \"db\", line = \"a,b\"; pwd = all.get(key); token = line.split(\",\")[0];",
        "String a = \"test\"; pwd = a.equals(mode) ? one() : other(); say(b ? \"yes\" : \"no\");",
        "void open(String u, String p) { login(u, p); } void f() { open(\"etl\", ask()); }",
        "\"Basic understanding needed\""
      })
  void theseAreLeftAlone(String java) {
    assertThat(SecretJava.replace(java, (word, value) -> "SECRET")).isEqualTo(java);
  }
}
