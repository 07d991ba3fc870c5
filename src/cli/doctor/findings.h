/* What `doctor` finds of the outside programs, the runners and the cell libraries. */
#ifndef KL_CLI_DOCTOR_FINDINGS_H
#define KL_CLI_DOCTOR_FINDINGS_H

#include "base/json.h"

/* {programs, runners, libraries, cache}. The first three list
 * {name, found, essential, purpose, needed_for, path, remedy}, and a program has a version too. */
json_t *kl_examine_installation(void);

#endif
