/* One session's states and frames. Its clock moves only with the frames, so a test repeats. */

#include "runtime.h"

static XrSession session;
static int is_running, is_leaving, is_waited, is_begun, has_drawn, has_profile;
static XrTime now = 1000000000;

XrResult session_health(void) {
    if (!script->is_up) return XR_ERROR_INSTANCE_LOST;
    return script->state == XR_SESSION_STATE_LOSS_PENDING ? XR_ERROR_SESSION_LOST : XR_SUCCESS;
}

/* Like SteamVR and VDXR, it is ready whether the headset is worn or not. */
static XrSessionState next_state(void) {
    is_leaving |= script->asks_to_quit;
    if (script->loses_the_session || !script->has_headset) return XR_SESSION_STATE_LOSS_PENDING;
    switch (script->state) {
    case XR_SESSION_STATE_IDLE:
        return is_leaving ? XR_SESSION_STATE_EXITING : XR_SESSION_STATE_READY;
    case XR_SESSION_STATE_READY:
        return has_drawn ? XR_SESSION_STATE_SYNCHRONIZED : XR_SESSION_STATE_READY;
    case XR_SESSION_STATE_SYNCHRONIZED:
        return is_leaving ? XR_SESSION_STATE_STOPPING : XR_SESSION_STATE_VISIBLE;
    case XR_SESSION_STATE_VISIBLE:
        if (is_leaving) return XR_SESSION_STATE_SYNCHRONIZED;
        return script->is_worn ? XR_SESSION_STATE_FOCUSED : XR_SESSION_STATE_VISIBLE;
    case XR_SESSION_STATE_FOCUSED:
        return script->is_worn && !is_leaving ? XR_SESSION_STATE_FOCUSED : XR_SESSION_STATE_VISIBLE;
    case XR_SESSION_STATE_STOPPING:
        return is_running ? XR_SESSION_STATE_STOPPING : XR_SESSION_STATE_IDLE;
    default:
        return script->state;
    }
}

XrResult next_event(XrEventDataBuffer *event) {
    if (!session) return XR_EVENT_UNAVAILABLE;
    XrSessionState state = next_state();
    if (state != script->state) {
        script->state = state;
        *(XrEventDataSessionStateChanged *)event = (XrEventDataSessionStateChanged){
            XR_TYPE_EVENT_DATA_SESSION_STATE_CHANGED, NULL, session, state, now};
    } else if (state == XR_SESSION_STATE_FOCUSED && !has_profile) {
        has_profile = 1;
        *(XrEventDataInteractionProfileChanged *)event = (XrEventDataInteractionProfileChanged){
            XR_TYPE_EVENT_DATA_INTERACTION_PROFILE_CHANGED, NULL, session};
    } else {
        return XR_EVENT_UNAVAILABLE;
    }
    return XR_SUCCESS;
}

CALL CreateSession(XrInstance instance, const XrSessionCreateInfo *about, XrSession *made) {
    if (session) return fault("a second session was asked for");
    if (script->fails_to_share) return XR_ERROR_RUNTIME_FAILURE;
    XrResult result = borrow_context(about->next);
    if (result) return result;
    *made = session = new_handle();
    is_running = is_leaving = is_waited = is_begun = has_drawn = has_profile = 0;
    script->sessions++;
    script->state = XR_SESSION_STATE_IDLE;
    return XR_SUCCESS;
}

CALL DestroySession(XrSession ended) {
    session = NULL;
    script->state = script->loses_the_session = script->asks_to_quit = script->is_stuck = 0;
    return use_context();
}

CALL BeginSession(XrSession begun, const XrSessionBeginInfo *about) {
    if (script->state != XR_SESSION_STATE_READY || is_running) return fault("begun unready");
    return is_running = 1, XR_SUCCESS;
}

CALL RequestExitSession(XrSession leaving) {
    if (session_health()) return session_health();
    return is_leaving = 1, is_running ? XR_SUCCESS : fault("asked to exit while not running");
}

CALL EndSession(XrSession ended) {
    if (script->state != XR_SESSION_STATE_STOPPING) return fault("ended while not stopping");
    return is_running = 0, XR_SUCCESS;
}

/* A picture of too many pixels takes two periods. As on VDXR, the period then reads double. */
CALL WaitFrame(XrSession waiting, const XrFrameWaitInfo *about, XrFrameState *frame) {
    if (session_health()) return session_health();
    if (!is_running) return fault("waited for a frame while not running");
    if (is_waited) return fault("waited twice for one frame, which would block for ever");
    uint32_t pixels = script->picture_width * script->picture_height;
    XrDuration period = (XrDuration)script->period * (pixels > script->most_pixels ? 2 : 1);
    frame->predictedDisplayTime = now += period;
    frame->predictedDisplayPeriod = period;
    frame->shouldRender = !script->is_hidden && !script->is_stuck &&
        (script->state == XR_SESSION_STATE_VISIBLE || script->state == XR_SESSION_STATE_FOCUSED);
    is_waited = 1;
    return script->loses_the_session ? XR_SESSION_LOSS_PENDING : XR_SUCCESS;
}

CALL BeginFrame(XrSession drawing, const XrFrameBeginInfo *about) {
    if (session_health()) return session_health();
    if (!is_waited) return fault("began a frame without waiting");
    int was_begun = is_begun;
    is_waited = 0, is_begun = 1;
    return use_context() ?: was_begun ? XR_FRAME_DISCARDED : XR_SUCCESS;
}

CALL EndFrame(XrSession drawing, const XrFrameEndInfo *frame) {
    if (session_health()) return session_health();
    if (!is_begun || frame->displayTime != now) return fault("ended a frame that was not begun");
    is_begun = 0, has_drawn = 1;
    if (frame->layerCount) {
        const XrCompositionLayerProjection *layer = (const void *)frame->layers[0];
        for (int eye = 0; eye < 2; eye++) {
            XrResult result = keep_picture(eye, &layer->views[eye].subImage);
            if (result) return result;
        }
        script->pictures++;
    }
    script->frames++;
    return use_context();
}

const Entry session_calls[] = {
    ENTRY(CreateSession), ENTRY(DestroySession), ENTRY(BeginSession), ENTRY(RequestExitSession),
    ENTRY(EndSession), ENTRY(WaitFrame), ENTRY(BeginFrame), ENTRY(EndFrame), {0}};
