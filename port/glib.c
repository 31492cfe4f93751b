/* The parts of GLib that the WebAssembly build does not compile. It has one thread, so a lock does nothing,
 * and the work of a new thread is done at once. */
#include <glib.h>
#include <string.h>
#include <time.h>

void g_quark_init(void);

__attribute__((constructor)) static void start_glib(void) {
    g_quark_init();
}

#define DOES_NOTHING(function, Lock)                                                                         \
    void function(Lock *lock) { /* NOLINT(bugprone-macro-parentheses): it is a type. */                      \
        (void)lock;                                                                                          \
    }

DOES_NOTHING(g_mutex_init, GMutex)
DOES_NOTHING(g_mutex_clear, GMutex)
DOES_NOTHING(g_mutex_lock, GMutex)
DOES_NOTHING(g_mutex_unlock, GMutex)
DOES_NOTHING(g_rec_mutex_lock, GRecMutex)
DOES_NOTHING(g_rec_mutex_unlock, GRecMutex)
DOES_NOTHING(g_rw_lock_reader_lock, GRWLock)
DOES_NOTHING(g_rw_lock_reader_unlock, GRWLock)
DOES_NOTHING(g_cond_init, GCond)
DOES_NOTHING(g_cond_clear, GCond)
DOES_NOTHING(g_cond_signal, GCond)
DOES_NOTHING(g_cond_broadcast, GCond)

void g_cond_wait(GCond *cond, GMutex *mutex) {
    (void)cond, (void)mutex;
    g_error("the only thread waits for another");
}

gboolean g_cond_wait_until(GCond *cond, GMutex *mutex, gint64 end_time) {
    (void)cond, (void)mutex, (void)end_time;
    return FALSE;
}

gboolean(g_once_init_enter)(volatile void *location) {
    return *(volatile gsize *)location == 0;
}

void(g_once_init_leave)(volatile void *location, gsize result) {
    *(volatile gsize *)location = result;
}

gpointer g_private_get(GPrivate *key) {
    return key->p;
}

void g_private_set(GPrivate *key, gpointer value) {
    key->p = value;
}

gpointer g_private_set_alloc0(GPrivate *key, gsize size) {
    return key->p = g_malloc0(size);
}

guint g_get_num_processors(void) {
    return 1;
}

GThread *g_thread_new(const gchar *name, GThreadFunc func, gpointer data) {
    (void)name;
    return func(data);
}

gpointer g_thread_join(GThread *thread) {
    return thread;
}

GThreadPool *g_thread_pool_new(GFunc func, gpointer user_data, gint max_threads, gboolean exclusive,
                               GError **error) {
    (void)max_threads, (void)error;
    return g_memdup2(&(GThreadPool){func, user_data, exclusive}, sizeof(GThreadPool));
}

gboolean g_thread_pool_push(GThreadPool *pool, gpointer data, GError **error) {
    (void)error;
    pool->func(data, pool->user_data);
    return TRUE;
}

void g_thread_pool_free(GThreadPool *pool, gboolean immediate, gboolean wait_) {
    (void)immediate, (void)wait_;
    g_free(pool);
}

static gint64 microseconds(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (gint64)now.tv_sec * G_USEC_PER_SEC + now.tv_nsec / 1000;
}

gint64 g_get_monotonic_time(void) {
    return microseconds(CLOCK_MONOTONIC);
}

gint64 g_get_real_time(void) {
    return microseconds(CLOCK_REALTIME);
}

void g_usleep(gulong duration) {
    nanosleep(
        &(struct timespec){(time_t)(duration / G_USEC_PER_SEC), (long)(duration % G_USEC_PER_SEC * 1000)},
        NULL);
}

gpointer g_slice_alloc(gsize block_size) {
    return g_malloc(block_size);
}

gpointer g_slice_alloc0(gsize block_size) {
    return g_malloc0(block_size);
}

void g_slice_free1(gsize block_size, gpointer mem_block) {
    (void)block_size;
    g_free(mem_block);
}

void g_slice_free_chain_with_offset(gsize block_size, gpointer mem_chain, gsize next_offset) {
    for (gpointer next; mem_chain; mem_chain = next) {
        next = G_STRUCT_MEMBER(gpointer, mem_chain, next_offset);
        g_slice_free1(block_size, mem_chain);
    }
}

/* glib-init.c would take these from the environment. */
gboolean g_mem_gc_friendly;
GLogLevelFlags g_log_always_fatal = G_LOG_FATAL_MASK, g_log_msg_prefix = G_LOG_LEVEL_MASK;

/* Messages are not translated. */
const gchar *glib_gettext(const gchar *text) {
    return text;
}

const gchar *glib_pgettext(const gchar *text, gsize offset) {
    return text + offset;
}

const gchar *g_dngettext(const gchar *domain, const gchar *msgid, const gchar *msgid_plural, gulong n) {
    (void)domain;
    return n == 1 ? msgid : msgid_plural;
}

void g_assertion_message_expr(const char *domain, const char *file, int line, const char *func,
                              const char *expr) {
    (void)domain, (void)func;
    g_error("%s:%d: assertion failed: %s", file, line, expr ? expr : "not reached");
}

void g_assertion_message_cmpnum(const char *domain, const char *file, int line, const char *func,
                                const char *expr, long double arg1, const char *cmp, long double arg2,
                                char numtype) {
    (void)arg1, (void)cmp, (void)arg2, (void)numtype;
    g_assertion_message_expr(domain, file, line, func, expr);
}

gboolean g_test_subprocess(void) {
    return FALSE;
}

int g_strcmp0(const char *str1, const char *str2) {
    return str1 && str2 ? strcmp(str1, str2) : (str1 != NULL) - (str2 != NULL);
}

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): GLib and the linker choose these
// names.
/* All text is UTF-8. */
const char *_g_locale_charset_raw(void) {
    return "UTF-8";
}

const char *_g_locale_charset_unalias(const char *name) {
    return name;
}

const char *_g_locale_get_charset_aliases(void) {
    return "";
}

/* GLib's sorts call a function of two arguments with three, which traps in WebAssembly. The linker sends them
 * here. */
static int compare_without_data(const void *left, const void *right, void *compare) {
    return (*(GCompareFunc *)compare)(left, right);
}

void __wrap_g_array_sort(GArray *array, GCompareFunc compare) {
    g_array_sort_with_data(array, compare_without_data, &compare);
}

void __wrap_g_ptr_array_sort(GPtrArray *array, GCompareFunc compare) {
    g_ptr_array_sort_with_data(array, compare_without_data, &compare);
}

/* This calls a function of one argument with two. GLib's XML parser uses it. */
void __wrap_g_slist_free_full(GSList *list, GDestroyNotify free_func) {
    for (GSList *link = list; link; link = link->next)
        free_func(link->data);
    g_slist_free(list);
}

/* The same. g_regex_replace uses it. */
void __wrap_g_list_free_full(GList *list, GDestroyNotify free_func) {
    for (GList *link = list; link; link = link->next)
        free_func(link->data);
    g_list_free(list);
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
