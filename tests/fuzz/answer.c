/* A file of answers, through every check of verify, with a small budget. */
#include "support.h"

#include "verify/verifier.h"

enum { BUDGET = 300000 };

static int look_at(void *context, const quti_verdict *verdict)
{
    (void)context;
    const char *texts[] = {verdict->question, verdict->confirmed, verdict->unchecked,
                           verdict->message};
    for (size_t i = 0; i < QI_COUNT(texts); i++) {
        json_t *text = json_string(texts[i]);
        fuzz_require(text, "a verdict is UTF-8");
        json_decref(text);
    }
    fuzz_require(verdict->outcome != QUTI_WRONG || verdict->message[0], "a fault is named");
    fuzz_require(verdict->outcome != QUTI_CUT_SHORT || verdict->message[0], "a stop has a reason");
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    quti_settings settings = {.threads = 1, .memory = 64 << 20, .seconds = 0.5};
    quti_verifier *verifier = NULL;
    quti_error error = {""};
    if (quti_verifier_new(&settings, look_at, NULL, &verifier, &error) != QUTI_OK)
        abort();
    verifier->budget = BUDGET;
    quti_status status = quti_verifier_feed(verifier, (const char *)data, size, &error);
    if (status == QUTI_OK)
        status = quti_verifier_finish(verifier, &error);
    fuzz_check_refusal(status, &error);
    quti_verifier_free(verifier);
    return 0;
}
