/* Meets the loader, and answers for the instance and the system. */

#include "runtime.h"
#include <stdio.h>
#include <stdlib.h>
#ifndef _WIN32
#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>
#endif

volatile Script *script;
static char paths[512][128];
static uint32_t path_count;

static void *map_script(void) {
#ifdef _WIN32
    wchar_t path[MAX_PATH] = L"";
    GetEnvironmentVariableW(L"SCRIPTED_RUNTIME", path, MAX_PATH);
    HANDLE file = CreateFileW(path, GENERIC_READ | GENERIC_WRITE,
                              FILE_SHARE_READ | FILE_SHARE_WRITE, NULL, OPEN_EXISTING, 0, NULL);
    HANDLE mapping = CreateFileMappingW(file, NULL, PAGE_READWRITE, 0, 0, NULL);
    void *view = MapViewOfFile(mapping, FILE_MAP_WRITE, 0, 0, 0);
    CloseHandle(mapping), CloseHandle(file);
    return view;
#else
    int file = open(getenv("SCRIPTED_RUNTIME"), O_RDWR);
    void *view = mmap(NULL, sizeof(Script), PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    close(file);
    return view == MAP_FAILED ? NULL : view;
#endif
}

/* The game has broken a rule. The first such fault is kept for the test. */
XrResult fault(const char *what) {
    if (!script->fault[0]) snprintf((char *)script->fault, sizeof script->fault, "%s", what);
    return XR_ERROR_RUNTIME_FAILURE;
}

/* The specification's two-call idiom, for plain values. */
XrResult list(const void *items, size_t size, uint32_t count, uint32_t room, uint32_t *out, void *to) {
    *out = count;
    if (room && room < count) return XR_ERROR_SIZE_INSUFFICIENT;
    if (room) memcpy(to, items, size * count);
    return XR_SUCCESS;
}

void *new_handle(void) {
    static uintptr_t last;
    return (void *)++last;
}

XrPath path_for(const char *text) {
    for (uint32_t i = 0; i < path_count; i++)
        if (!strcmp(paths[i], text)) return i + 1;
    snprintf(paths[path_count], sizeof paths[0], "%s", text);
    return ++path_count;
}

CALL StringToPath(XrInstance instance, const char *text, XrPath *path) {
    *path = path_for(text);
    return XR_SUCCESS;
}

CALL PathToString(XrInstance instance, XrPath path, uint32_t room, uint32_t *out, char *to) {
    return list(paths[path - 1], 1, strlen(paths[path - 1]) + 1, room, out, to);
}

CALL EnumerateInstanceExtensionProperties(const char *layer, uint32_t room, uint32_t *out,
                                          XrExtensionProperties *to) {
    const char *names[] = {"XR_KHR_opengl_enable", "XR_OCULUS_audio_device_guid"};
    *out = script->speakers[0] ? 2 : 1;
    for (uint32_t i = 0; i < room && i < *out; i++) {
        strcpy(to[i].extensionName, names[i]);
        to[i].extensionVersion = 1;
    }
    return XR_SUCCESS;
}

CALL CreateInstance(const XrInstanceCreateInfo *about, XrInstance *instance) {
    script->connections++;
    if (!script->is_up) {
        fputs("The scripted runtime is down\n", stderr); /* as real ones complain */
        fflush(stderr);
        return XR_ERROR_RUNTIME_UNAVAILABLE;
    }
    *instance = new_handle();
    return XR_SUCCESS;
}

CALL DestroyInstance(XrInstance instance) {
    return script->state ? fault("the instance was destroyed before its session") : XR_SUCCESS;
}

CALL GetInstanceProperties(XrInstance instance, XrInstanceProperties *to) {
    to->runtimeVersion = XR_MAKE_VERSION(1, 0, 0);
    strcpy(to->runtimeName, (char *)script->name);
    return XR_SUCCESS;
}

CALL PollEvent(XrInstance instance, XrEventDataBuffer *event) {
    return script->is_up ? next_event(event) : XR_ERROR_INSTANCE_LOST;
}

CALL GetSystem(XrInstance instance, const XrSystemGetInfo *wanted, XrSystemId *system) {
    if (!script->is_up) return XR_ERROR_INSTANCE_LOST;
    *system = 1;
    return script->has_headset ? XR_SUCCESS : XR_ERROR_FORM_FACTOR_UNAVAILABLE;
}

CALL GetSystemProperties(XrInstance instance, XrSystemId system, XrSystemProperties *to) {
    strcpy(to->systemName, "Scripted headset");
    return XR_SUCCESS;
}

CALL EnumerateViewConfigurationViews(XrInstance instance, XrSystemId system,
                                     XrViewConfigurationType kind, uint32_t room, uint32_t *out,
                                     XrViewConfigurationView *to) {
    XrViewConfigurationView view = {XR_TYPE_VIEW_CONFIGURATION_VIEW, NULL, script->width,
                                    LARGEST_SIDE, script->height, LARGEST_SIDE, 1, 1};
    return list((XrViewConfigurationView[]){view, view}, sizeof view, 2, room, out, to);
}

CALL EnumerateEnvironmentBlendModes(XrInstance instance, XrSystemId system,
                                    XrViewConfigurationType kind, uint32_t room, uint32_t *out,
                                    XrEnvironmentBlendMode *to) {
    XrEnvironmentBlendMode opaque = XR_ENVIRONMENT_BLEND_MODE_OPAQUE;
    return list(&opaque, sizeof opaque, 1, room, out, to);
}

CALL GetAudioOutputDeviceGuidOculus(XrInstance instance, wchar_t *to) {
    mbstowcs(to, (char *)script->speakers, sizeof script->speakers);
    return XR_SUCCESS;
}

CALL GetInstanceProcAddr(XrInstance instance, const char *name, PFN_xrVoidFunction *function) {
    static const Entry own[] = {
        ENTRY(GetInstanceProcAddr), ENTRY(EnumerateInstanceExtensionProperties),
        ENTRY(CreateInstance), ENTRY(DestroyInstance), ENTRY(GetInstanceProperties),
        ENTRY(PollEvent), ENTRY(StringToPath), ENTRY(PathToString), ENTRY(GetSystem),
        ENTRY(GetSystemProperties), ENTRY(EnumerateViewConfigurationViews),
        ENTRY(EnumerateEnvironmentBlendModes), ENTRY(GetAudioOutputDeviceGuidOculus), {0}};
    const Entry *tables[] = {own, session_calls, graphics_calls, input_calls};
    for (int i = 0; i < 4; i++)
        for (const Entry *entry = tables[i]; entry->name; entry++)
            if (!strcmp(entry->name, name)) return *function = entry->function, XR_SUCCESS;
    return *function = NULL, XR_ERROR_FUNCTION_UNSUPPORTED;
}

/* The loader's XrNegotiateRuntimeRequest, which Debian 12's headers lack. */
typedef struct {
    uint32_t type, version;
    size_t size;
    uint32_t interface_version;
    XrVersion api_version;
    PFN_xrGetInstanceProcAddr get_address;
} Request;

#ifdef _WIN32
__declspec(dllexport)
#else
__attribute__((visibility("default")))
#endif
XrResult XRAPI_CALL xrNegotiateLoaderRuntimeInterface(const void *loader, Request *request) {
    if (!script) script = map_script();
    if (!script || script->size != sizeof(Script)) return XR_ERROR_INITIALIZATION_FAILED;
    request->interface_version = 1;
    request->api_version = XR_MAKE_VERSION(1, 0, 0);
    request->get_address = GetInstanceProcAddr;
    return XR_SUCCESS;
}
