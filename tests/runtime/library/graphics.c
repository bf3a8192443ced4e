/* The game's OpenGL context, and the swapchains, which are plain textures in it. */

#include "runtime.h"
#include <stdlib.h>

#define SRGB8_ALPHA8 0x8C43
#define IMAGES 3

typedef struct {
    GLuint images[IMAGES];
    uint32_t width, height, acquired, waited, released;
} Swapchain;

#ifdef _WIN32
static XrGraphicsBindingOpenGLWin32KHR lent;
#define BINDING XR_TYPE_GRAPHICS_BINDING_OPENGL_WIN32_KHR
static int is_bound(void) {
    return lent.hGLRC && wglGetCurrentContext() == lent.hGLRC && wglGetCurrentDC() == lent.hDC;
}
static void unbind(void) { wglMakeCurrent(NULL, NULL); }
#else
static XrGraphicsBindingOpenGLXlibKHR lent;
#define BINDING XR_TYPE_GRAPHICS_BINDING_OPENGL_XLIB_KHR
static int is_bound(void) {
    return lent.glxContext && glXGetCurrentContext() == lent.glxContext &&
           glXGetCurrentDrawable() == lent.glxDrawable;
}
static void unbind(void) { glXMakeCurrent(lent.xDisplay, None, NULL); }
#endif

/* Ends each call that the specification lets touch the context. It can be as rough as the real
   ones together: VDXR fails at an error that it finds, and SteamVR leaves an error behind, and
   has left another context bound. */
XrResult use_context(void) {
    if (!is_bound()) return fault("the context was not bound");
    if (!script->spoils_opengl) return XR_SUCCESS;
    if (glGetError()) return fault("an OpenGL error was left for the runtime");
    glEnable(0);
    unbind();
    return XR_SUCCESS;
}

XrResult borrow_context(const void *binding) {
    if (!binding || *(const XrStructureType *)binding != BINDING) return fault("no OpenGL binding");
    memcpy(&lent, binding, sizeof lent);
    return use_context() ?: script->is_on_another_card ? XR_ERROR_GRAPHICS_DEVICE_INVALID : XR_SUCCESS;
}

static GLuint bind_texture(GLuint texture) {
    GLint before;
    glGetIntegerv(GL_TEXTURE_BINDING_2D, &before);
    glBindTexture(GL_TEXTURE_2D, texture);
    return before;
}

XrResult keep_picture(int eye, const XrSwapchainSubImage *picture) {
    Swapchain *chain = (Swapchain *)picture->swapchain;
    if (!is_bound()) return fault("the context was not bound");
    if (!chain->released) return fault("a picture was shown before any was released");
    GLint alignment;
    glGetIntegerv(GL_PACK_ALIGNMENT, &alignment);
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    GLuint before = bind_texture(chain->images[(chain->released - 1) % IMAGES]);
    glGetTexImage(GL_TEXTURE_2D, 0, GL_RGB, GL_UNSIGNED_BYTE, (void *)script->pixels[eye]);
    bind_texture(before);
    glPixelStorei(GL_PACK_ALIGNMENT, alignment);
    script->picture_width = chain->width, script->picture_height = chain->height;
    return XR_SUCCESS;
}

CALL GetOpenGLGraphicsRequirementsKHR(XrInstance instance, XrSystemId system,
                                      XrGraphicsRequirementsOpenGLKHR *to) {
    to->minApiVersionSupported = XR_MAKE_VERSION(4, 0, 0);
    to->maxApiVersionSupported = XR_MAKE_VERSION(4, 6, 0);
    return XR_SUCCESS;
}

CALL EnumerateSwapchainFormats(XrSession session, uint32_t room, uint32_t *out, int64_t *to) {
    return list(&(int64_t){SRGB8_ALPHA8}, sizeof *to, 1, room, out, to);
}

CALL CreateSwapchain(XrSession session, const XrSwapchainCreateInfo *about, XrSwapchain *made) {
    if (session_health()) return session_health();
    if (about->width > LARGEST_SIDE || about->height > LARGEST_SIDE) return fault("too large");
    Swapchain *chain = calloc(1, sizeof *chain);
    chain->width = about->width, chain->height = about->height;
    glGenTextures(IMAGES, chain->images);
    for (int i = 0; i < IMAGES; i++) {
        GLuint before = bind_texture(chain->images[i]);
        glTexImage2D(GL_TEXTURE_2D, 0, about->format, about->width, about->height, 0, GL_RGBA,
                     GL_UNSIGNED_BYTE, NULL);
        bind_texture(before);
    }
    *made = (XrSwapchain)chain;
    return use_context();
}

CALL DestroySwapchain(XrSwapchain handle) {
    glDeleteTextures(IMAGES, ((Swapchain *)handle)->images);
    free(handle);
    return use_context();
}

CALL EnumerateSwapchainImages(XrSwapchain handle, uint32_t room, uint32_t *out,
                              XrSwapchainImageOpenGLKHR *to) {
    *out = IMAGES;
    for (uint32_t i = 0; i < room && i < IMAGES; i++) to[i].image = ((Swapchain *)handle)->images[i];
    return room ? use_context() : XR_SUCCESS;
}

CALL AcquireSwapchainImage(XrSwapchain handle, const void *about, uint32_t *index) {
    if (session_health()) return session_health();
    *index = ((Swapchain *)handle)->acquired++ % IMAGES;
    return use_context();
}

CALL WaitSwapchainImage(XrSwapchain handle, const void *about) {
    Swapchain *chain = (Swapchain *)handle;
    return chain->waited++ == chain->acquired ? fault("waited for no image") : use_context();
}

CALL ReleaseSwapchainImage(XrSwapchain handle, const void *about) {
    Swapchain *chain = (Swapchain *)handle;
    return chain->released++ == chain->waited ? fault("released without waiting") : use_context();
}

const Entry graphics_calls[] = {
    ENTRY(GetOpenGLGraphicsRequirementsKHR), ENTRY(EnumerateSwapchainFormats),
    ENTRY(CreateSwapchain), ENTRY(DestroySwapchain), ENTRY(EnumerateSwapchainImages),
    ENTRY(AcquireSwapchainImage), ENTRY(WaitSwapchainImage), ENTRY(ReleaseSwapchainImage), {0}};
