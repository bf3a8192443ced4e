/* An OpenXR runtime for the tests. It has no display: a test scripts it through a mapped file. */

#ifdef _WIN32
#include <windows.h>
#include <unknwn.h>
#define XR_USE_PLATFORM_WIN32
#else
#include <GL/glx.h>
#define XR_USE_PLATFORM_XLIB
#endif
#include <GL/gl.h>
#include <string.h>
#define XR_USE_GRAPHICS_API_OPENGL
#define XR_NO_PROTOTYPES
#include <openxr/openxr_platform.h>

#define LARGEST_SIDE 1024

typedef struct {
    XrPosef pose;
    XrVector3f velocity;
    uint32_t is_on, location_flags;
    float trigger, grip;
    XrVector2f stick;
    uint32_t a, b;
} Hand;

/* scripted.py has the same fields, and says what each means. */
typedef struct {
    uint32_t size;
    /* The test writes these. */
    uint32_t is_up, has_headset, is_worn, loses_the_session, asks_to_quit;
    uint32_t is_on_another_card, spoils_opengl, is_hidden, is_stuck, fails_to_share;
    uint32_t width, height, period, most_pixels;
    char name[64], speakers[128];
    XrPosef head, eyes[2];
    XrFovf fov;
    Hand hands[2];
    /* The runtime writes these. */
    uint32_t connections, sessions, state, frames, pictures, buzzes;
    uint32_t picture_width, picture_height;
    char fault[128];
    uint8_t pixels[2][LARGEST_SIDE * LARGEST_SIDE * 3];
} Script;

typedef struct {
    const char *name;
    PFN_xrVoidFunction function;
} Entry;

#define ENTRY(name) {"xr" #name, (PFN_xrVoidFunction)name}
#define CALL static XrResult XRAPI_CALL

extern volatile Script *script;
extern const Entry session_calls[], graphics_calls[], input_calls[];

/* instance.c */
XrResult fault(const char *what);
XrResult list(const void *items, size_t size, uint32_t count, uint32_t room, uint32_t *out, void *to);
void *new_handle(void);
XrPath path_for(const char *text);

/* session.c */
XrResult session_health(void);
XrResult next_event(XrEventDataBuffer *event);

/* graphics.c */
XrResult borrow_context(const void *binding);
XrResult use_context(void);
XrResult keep_picture(int eye, const XrSwapchainSubImage *picture);
