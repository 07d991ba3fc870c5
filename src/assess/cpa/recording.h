/* An attack reads its traces several times, so simulated ones are recorded into a file once. */
#ifndef KL_ASSESS_CPA_RECORDING_H
#define KL_ASSESS_CPA_RECORDING_H

#include "traces/source.h"
#include "traces/writer.h"

typedef struct kl_cpa_recording kl_cpa_recording;

/* With a NULL path, the file is a temporary one. */
kl_cpa_recording *kl_cpa_recording_open(const kl_trace_layout *layout, const char *path,
                                        kl_error *error);
kl_trace_writer *kl_cpa_recording_writer(const kl_cpa_recording *recording);
/* Opens what was written. The source may outlive the recording. */
kl_trace_source *kl_cpa_recording_finish(kl_cpa_recording *recording, kl_error *error);
/* Takes NULL. */
void kl_cpa_recording_close(kl_cpa_recording *recording);

typedef bool kl_trace_maker(void *context, kl_trace_writer *writer, kl_error *error);

/* All of that, with `make` to write the traces. */
kl_trace_source *kl_cpa_record(const kl_trace_layout *layout, kl_trace_maker *make, void *context,
                               const char *path, kl_error *error);

#endif
