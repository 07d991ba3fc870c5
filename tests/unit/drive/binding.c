/* A design.json that does not fit the netlist is refused at the line concerned. */
#include <string.h>

#include "drive/drive.h"
#include "support/circuits.h"
#include "support/unit.h"

static const char good_design[] =
    "{\"format\": 1, \"top\": \"box\", \"sources\": [\"box.v\"],\n"
    " \"algorithm\": \"kalyna-128-128\",\n"
    " \"clock\": \"clk\",\n"
    " \"inputs\": [\n"
    "  {\"role\": \"key\", \"ports\": [\"key\"]},\n"
    "  {\"role\": \"data\", \"ports\": [\"text\"]},\n"
    "  {\"role\": \"start\", \"ports\": [\"control[0]\"]},\n"
    "  {\"role\": \"constant\", \"ports\": [\"control[3:1]\"], \"value\": \"7\"}],\n"
    " \"outputs\": [\n"
    "  {\"role\": \"data\", \"ports\": [\"out\"]},\n"
    "  {\"role\": \"done\", \"ports\": [\"valid\"]}]}\n";

/* Tries the good design with `old` replaced by `new`. */
static bool binds(const kl_netlist *netlist, const char *old, const char *new, kl_error *error)
{
    const char *place = strstr(good_design, old);
    REQUIRE(place);
    char *text =
        kl_format("%.*s%s%s", (int)(place - good_design), good_design, new, place + strlen(old));
    scratch_file("box.v", "");
    kl_design *design = kl_design_read(scratch_file("design.json", text), error);
    REQUIRE_OK(design, *error);
    kl_driver *driver = kl_driver_new(&(kl_drive_setup){design, netlist, .workers = 1}, error);
    const bool ok = driver != NULL;
    kl_driver_free(driver);
    kl_design_free(design);
    free(text);
    return ok;
}

TEST(each_misfit_names_its_line_and_cause)
{
    static const char *const cases[][3] = {
        {"\"clk\"", "\"clock\"", ":3: box has no input 'clock'; its inputs are clk, key"},
        {"\"clk\"", "\"key\"", ":3: the clock 'key' has 128 bits"},
        {"[\"text\"]", "[\"out\"]", ":6: box has no input 'out' (that port points the other way)"},
        {"[\"valid\"]", "[\"clk\"]", ":11: box has no output 'clk'"},
        {"128-128", "128-256", ":5: 'key' has a width of 128 here, but the role key needs 256"},
        {"control[0]", "control",
         ":7: 'control' has a width of 4 here, but the role start needs 1"},
        {"[3:1]", "[4:1]", ":8: control[4:1] is no slice of the port, which is declared [3:0]"},
        {"[3:1]", "[1:3]", ":8: control[1:3] is no slice"},
        {"[3:1]", "[3:0]", ":8: line 7 has already given a role to bits of 'control'"},
        {"\"7\"", "\"8\"", ":8: the value needs 4 bits"},
        {"[3:1]\"], \"value\": \"7\"", "[2:1]\"], \"value\": \"0\"",
         ":4: bit 3 of the input 'control' has no role"},
        {"\"constant\", \"ports\": [\"control[3:1]\"], \"value\": \"7\"",
         "\"random\", \"ports\": [\"control[3:2]\", \"control[1]\"]", ":8: shares must be equally"},
        {"\"key\",", "\"seed\",", ":2: kalyna-128-128 needs a key input"},
        {"\"key\",", "\"data\",", ":6: a design with an algorithm has one data input"},
        {"\"start\"", "\"key_load\"", ":7: key_load needs a key input, and a ready output"},
        {"\"done\"", "\"ready\"", ":9: nothing says when the output is valid"},
    };
    kl_library *library = read_open_library(0);
    kl_netlist *netlist = kl_netlist_new(library, "box");
    add_port(netlist, "clk", 1, false);
    add_port(netlist, "key", 128, false);
    add_port(netlist, "text", 128, false);
    add_port(netlist, "control", 4, false);
    add_port(netlist, "out", 128, true);
    add_port(netlist, "valid", 1, true);
    kl_error error;
    REQUIRE_OK(binds(netlist, "", "", &error), error);
    for (size_t i = 0; i < KL_COUNT(cases); i++) {
        assert_false(binds(netlist, cases[i][0], cases[i][1], &error));
        assert_error(&error, KL_BAD_INPUT, cases[i][2]);
        assert_contains(error.message, "design.json:");
    }
    kl_netlist_free(netlist);
    kl_library_free(library);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_misfit_names_its_line_and_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
