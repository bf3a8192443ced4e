/* Spaces and actions. The controllers are Touch's, and an action reads what it is bound to. */

#include "runtime.h"
#include <stdlib.h>

#define TOUCH "/interaction_profiles/oculus/touch_controller"
#define WHOLLY_TRACKED 0xF

typedef enum { UNBOUND, TRIGGER, GRIP, STICK, A, B } Source;
typedef struct { Source source; } Action;
typedef struct { enum { LEFT, RIGHT, HEAD, ORIGIN } place; } Space;

static Hand synced[2], before[2];
static XrInstance set_owner;

static int side_of(XrPath hand) { return hand == path_for("/user/hand/right"); }

static XrResult new_space(int place, XrSpace *made) {
    Space *space = malloc(sizeof *space);
    space->place = place;
    return *made = (XrSpace)space, XR_SUCCESS;
}

CALL EnumerateReferenceSpaces(XrSession session, uint32_t room, uint32_t *out,
                              XrReferenceSpaceType *to) {
    XrReferenceSpaceType kinds[] = {XR_REFERENCE_SPACE_TYPE_VIEW, XR_REFERENCE_SPACE_TYPE_LOCAL,
                                    XR_REFERENCE_SPACE_TYPE_STAGE};
    return list(kinds, sizeof *to, 3, room, out, to);
}

CALL CreateReferenceSpace(XrSession session, const XrReferenceSpaceCreateInfo *about, XrSpace *made) {
    return new_space(about->referenceSpaceType == XR_REFERENCE_SPACE_TYPE_VIEW ? HEAD : ORIGIN, made);
}

CALL CreateActionSpace(XrSession session, const XrActionSpaceCreateInfo *about, XrSpace *made) {
    return new_space(side_of(about->subactionPath), made);
}

CALL LocateSpace(XrSpace space, XrSpace base, XrTime time, XrSpaceLocation *to) {
    if (((Space *)base)->place != ORIGIN) return fault("only the origin can be a base here");
    int place = ((Space *)space)->place;
    Hand still = {.pose = script->head, .is_on = 1, .location_flags = WHOLLY_TRACKED};
    const Hand *hand = place == HEAD ? &still : &synced[place];
    to->pose = hand->pose;
    to->locationFlags = hand->is_on ? hand->location_flags : 0;
    XrSpaceVelocity *motion = to->next;
    if (motion) {
        int is_valid = to->locationFlags & XR_SPACE_LOCATION_POSITION_VALID_BIT;
        motion->velocityFlags = is_valid ? XR_SPACE_VELOCITY_LINEAR_VALID_BIT : 0;
        motion->linearVelocity = hand->velocity;
    }
    return session_health();
}

CALL LocateViews(XrSession session, const XrViewLocateInfo *about, XrViewState *state,
                 uint32_t room, uint32_t *out, XrView *to) {
    *out = 2;
    state->viewStateFlags = WHOLLY_TRACKED;
    for (uint32_t i = 0; i < room && i < 2; i++) to[i].pose = script->eyes[i], to[i].fov = script->fov;
    return session_health();
}

CALL CreateActionSet(XrInstance instance, const XrActionSetCreateInfo *about, XrActionSet *made) {
    if (set_owner == instance) return XR_ERROR_NAME_DUPLICATED; /* the game has only the one name */
    set_owner = instance;
    return *made = new_handle(), XR_SUCCESS;
}

CALL DestroyActionSet(XrActionSet set) { return set_owner = NULL, XR_SUCCESS; }

CALL CreateAction(XrActionSet set, const XrActionCreateInfo *about, XrAction *made) {
    return *made = calloc(1, sizeof(Action)), XR_SUCCESS;
}

CALL SuggestInteractionProfileBindings(XrInstance instance,
                                       const XrInteractionProfileSuggestedBinding *all) {
    static const char *const inputs[] = {
        [TRIGGER] = "/user/hand/right/input/trigger/value",
        [GRIP] = "/user/hand/right/input/squeeze/value",
        [STICK] = "/user/hand/right/input/thumbstick",
        [A] = "/user/hand/right/input/a/click",
        [B] = "/user/hand/right/input/b/click"};
    if (all->interactionProfile != path_for(TOUCH)) return XR_ERROR_PATH_UNSUPPORTED;
    for (uint32_t i = 0; i < all->countSuggestedBindings; i++)
        for (Source source = TRIGGER; source <= B; source++)
            if (all->suggestedBindings[i].binding == path_for(inputs[source]))
                ((Action *)all->suggestedBindings[i].action)->source = source;
    return XR_SUCCESS;
}

CALL AttachSessionActionSets(XrSession session, const void *sets) { return XR_SUCCESS; }

CALL GetCurrentInteractionProfile(XrSession session, XrPath hand, XrInteractionProfileState *to) {
    return to->interactionProfile = path_for(TOUCH), XR_SUCCESS;
}

CALL SyncActions(XrSession session, const XrActionsSyncInfo *about) {
    if (session_health()) return session_health();
    int is_focused = script->state == XR_SESSION_STATE_FOCUSED;
    for (int side = LEFT; side <= RIGHT; side++) {
        before[side] = synced[side];
        synced[side] = is_focused && script->hands[side].is_on ? script->hands[side] : (Hand){0};
    }
    return is_focused ? XR_SUCCESS : XR_SESSION_NOT_FOCUSED;
}

static float value(const Hand hands[2], const XrActionStateGetInfo *which) {
    const Hand *hand = &hands[side_of(which->subactionPath)];
    float values[] = {[TRIGGER] = hand->trigger, [GRIP] = hand->grip, [A] = hand->a, [B] = hand->b};
    return values[((Action *)which->action)->source];
}

static int is_active(const XrActionStateGetInfo *which) {
    return synced[side_of(which->subactionPath)].is_on && ((Action *)which->action)->source;
}

CALL GetActionStateBoolean(XrSession session, const XrActionStateGetInfo *which,
                           XrActionStateBoolean *to) {
    to->currentState = value(synced, which) > 0.5;
    to->changedSinceLastSync = to->currentState != (value(before, which) > 0.5);
    return to->isActive = is_active(which), session_health();
}

CALL GetActionStateFloat(XrSession session, const XrActionStateGetInfo *which,
                         XrActionStateFloat *to) {
    to->currentState = value(synced, which);
    return to->isActive = is_active(which), session_health();
}

CALL GetActionStateVector2f(XrSession session, const XrActionStateGetInfo *which,
                            XrActionStateVector2f *to) {
    to->currentState = synced[side_of(which->subactionPath)].stick;
    return to->isActive = is_active(which), session_health();
}

CALL GetActionStatePose(XrSession session, const XrActionStateGetInfo *which, XrActionStatePose *to) {
    return to->isActive = synced[side_of(which->subactionPath)].is_on, session_health();
}

CALL ApplyHapticFeedback(XrSession session, const void *which, const void *vibration) {
    return script->buzzes++, session_health();
}

const Entry input_calls[] = {
    ENTRY(EnumerateReferenceSpaces), ENTRY(CreateReferenceSpace), ENTRY(CreateActionSpace),
    ENTRY(LocateSpace), ENTRY(LocateViews), ENTRY(CreateActionSet), ENTRY(CreateAction),
    ENTRY(SuggestInteractionProfileBindings), ENTRY(AttachSessionActionSets),
    ENTRY(GetCurrentInteractionProfile), ENTRY(SyncActions), ENTRY(GetActionStateBoolean),
    ENTRY(GetActionStateFloat), ENTRY(GetActionStateVector2f), ENTRY(GetActionStatePose),
    ENTRY(ApplyHapticFeedback), ENTRY(DestroyActionSet), {0}};
