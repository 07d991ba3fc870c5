#include "support/unit.h"

#include "explore/pareto.h"

typedef struct {
    const char *group;
    const char *status;
    double area; /* 0 leaves it out */
    double speed;
    bool verified;
    bool on_front;
} row;

TEST(the_front_holds_the_sound_points_that_their_own_group_does_not_beat)
{
    static const row rows[] = {
        {"a", "ok", 10, 5, true, true},
        {"a", "ok", 10, 5, true, true},  /* a twin does not beat it */
        {"a", "ok", 20, 9, true, true},  /* larger, but faster */
        {"a", "ok", 20, 8, true, false}, /* as large, and slower */
        {"a", "ok", 11, 5, true, false},
        {"b", "ok", 99, 1, true, true}, /* alone in its group */
        /* These would beat all others if they counted. */
        {"a", "ok", 1, 99, false, false},
        {"a", "the period is missed", 1, 99, true, false},
        {"a", "ok", 0, 99, true, false},
    };
    json_t *points = json_array();
    for (const row *r = rows; r < rows + KL_COUNT(rows); r++) {
        json_array_append_new(
            points, json_pack("{s:s, s:s, s:b, s:o, s:f}", "group", r->group, "status", r->status,
                              "verified", r->verified, "area",
                              r->area > 0 ? json_real(r->area) : json_null(), "speed", r->speed));
    }
    kl_mark_front(points, (kl_objective[]){{"area", false}, {"speed", true}}, 2, "front");
    for (size_t i = 0; i < KL_COUNT(rows); i++) {
        assert_ptr_equal(json_object_get(json_array_get(points, i), "front"),
                         json_boolean(rows[i].on_front));
    }
    json_decref(points);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_front_holds_the_sound_points_that_their_own_group_does_not_beat),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
