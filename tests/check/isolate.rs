use super::*;

/// `glue` has an optional dependency, and its API names one package of `money-1`'s two.
#[test]
fn an_isolated_library_takes_optional_and_crossing_libraries_whole() {
    let sandbox = with_billing();
    compile(&sandbox, "extra", &[], &[("extra.Extra", "public class @ {}")]);
    let glue = [
        ("glue.Optional", "public class @ { public extra.Extra field; }"),
        (
            "glue.Glue",
            "public class @ { public static boolean sees(money.Money money, Class<?> type) throws Exception {
                return Class.forName(\"glue.Optional\").getFields().length == 1 && type == unit.Unit.class; } }",
        ),
    ];
    compile(&sandbox, "glue", &["extra", "money-1"], &glue);
    let body = "System.out.print(glue.Glue.sees(new money.Money(), unit.Unit.class));";
    compile_main(&sandbox, "app", &["glue", "money-1"], body);
    let jars = "{ path = 'glue.jar', coordinates = 'g:glue:1' }, 'money-1.jar'";
    let config = format!(
        "{APP}jars = [{jars}, 'extra.jar']\n[plugins.glue]\nisolate = 'g:glue'\njars = [{jars}]"
    );
    sandbox.pandora_on(&config, "build").ok();
    assert_eq!(sandbox.java("-jar app.jar").ok(), "true");
}
