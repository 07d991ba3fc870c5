/* What killed runs leave is removed, and nothing else is. */
#include "support/unit.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "base/file.h"
#include "base/temporary_folder.h"

static void make_old(const char *path)
{
    const struct timespec long_ago = {.tv_sec = time(NULL) - (time_t)8 * 24 * 60 * 60};
    REQUIRE(utimensat(AT_FDCWD, path, (const struct timespec[]){long_ago, long_ago}, 0) == 0);
}

static kl_temporary_folder open_folder(void)
{
    kl_temporary_folder folder;
    kl_error error;
    REQUIRE_OK(kl_temporary_folder_open(&folder, scratch_path("parent"), &error), error);
    return folder;
}

static bool survives_a_sweep(const char *path)
{
    kl_temporary_folder folder = open_folder();
    kl_temporary_folder_remove(&folder);
    return kl_path_exists(path);
}

TEST(a_folder_stays_while_its_owner_lives)
{
    kl_temporary_folder folder = open_folder();
    char *owner = kl_path_join(folder.path, "keylathe-owner");
    make_old(owner);
    assert_true(survives_a_sweep(folder.path));
    REQUIRE(utimensat(AT_FDCWD, owner, NULL, 0) == 0);
    close(folder.owner); /* as a kill would */
    assert_false(survives_a_sweep(folder.path));
    free(owner);
    free(folder.path);
}

TEST(a_kept_folder_and_another_machines_stay_for_a_week)
{
    kl_temporary_folder folder = open_folder();
    char *kept = kl_path_join(folder.path, "keylathe-owner");
    kl_temporary_folder_keep(&folder);
    const char *owners[] = {kept, scratch_file("parent/keylathe-remote/keylathe-owner", "far")};
    for (size_t i = 0; i < KL_COUNT(owners); i++) {
        assert_true(survives_a_sweep(owners[i]));
        make_old(owners[i]);
        assert_false(survives_a_sweep(owners[i]));
    }
    free(kept);
}

TEST(a_users_folder_of_like_name_stays)
{
    const char *notes = scratch_file("parent/keylathe-backup/notes", "mine");
    chmod(scratch_path("parent/keylathe-backup"), 0700);
    make_old(scratch_path("parent/keylathe-backup"));
    assert_true(survives_a_sweep(notes));
}

TEST(only_old_drafts_without_a_writer_are_removed)
{
    const char *abandoned = scratch_file("drafts/.keylathe-1.partial", "old");
    const char *recent = scratch_file("drafts/.keylathe-2.partial", "from another machine");
    const char *users = scratch_file("drafts/download.partial", "mine");
    kl_draft_file live;
    REQUIRE(kl_draft_file_open(&live, scratch_path("drafts"), 0600));
    REQUIRE(kl_draft_file_take_name(&live));
    make_old(abandoned);
    make_old(users);
    make_old(live.hidden_path);
    kl_remove_abandoned_drafts(scratch_path("drafts"));
    assert_false(kl_path_exists(abandoned));
    assert_true(kl_path_exists(recent) && kl_path_exists(users));
    assert_true(kl_draft_file_publish(&live, scratch_path("drafts/finished")));
    kl_draft_file_close(&live);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_folder_stays_while_its_owner_lives),
        cmocka_unit_test(a_kept_folder_and_another_machines_stay_for_a_week),
        cmocka_unit_test(a_users_folder_of_like_name_stays),
        cmocka_unit_test(only_old_drafts_without_a_writer_are_removed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
