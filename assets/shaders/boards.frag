// The lanes. What their alpha lets through is the reflection of the pins and the ball.

#include "guarded.glsl"
#include "place.glsl"
#include "noise.glsl"
#include "alley.glsl"

uniform vec4 places[11];  // the ball, then the player's pins; w is 0 for one that is absent
uniform vec4 guide[20];   // in x, how far left the ball will be at each metre
uniform vec4 paint[1];    // in alpha, whether the guide is shown

vec3 timber(vec2 at) {
    float across = at.y / BOARD + 0.5, board = floor(across);
    float along = at.x / 4.0 + 7.0 * noise(vec2(board, 3.0));
    float sharp = 1.0 - smoothstep(0.3, 1.2, fwidth(across));  // or far boards would shimmer
    float tone = mix(0.5, noise(vec2(board, floor(along))), 0.35 + 0.65 * sharp);
    float grain = noise(vec2(across * 7.0, at.x * 2.0 + 9.0 * board)) - 0.5;
    float seam = 1.0 - ramp(0.0, 0.05 + fwidth(across), 0.5 - abs(fract(across) - 0.5));
    vec3 wood = mix(vec3(0.66, 0.35, 0.12), vec3(0.92, 0.64, 0.3), tone);
    return wood * (1.0 + sharp * (0.14 * grain - 0.2 * seam));
}

// The foul line, the dots and the arrows, which are on every fifth board.
float marks(vec2 at) {
    float fifth = round(at.y / (5.0 * BOARD)), aside = abs(at.y - fifth * 5.0 * BOARD);
    float behind = 4.9 - 0.3 * abs(fifth) - at.x;
    float arrow = below(aside - 0.05 * behind, 0.0) * below(behind, 0.36);
    float dots = below(length(vec2((at.x - 2.1) / 0.045, aside / 0.008)), 1.0);
    return max(max(arrow, dots) * step(abs(fifth), 3.0), below(abs(at.x + 0.03), 0.03));
}

float shadow(vec3 at, vec4 thing, float radius) {
    float away = length(at.xy - thing.xy) / (radius + 0.25 * abs(thing.z));
    return 1.0 - thing.w * 0.75 * (1.0 - smoothstep(0.2, 1.3, away)) * (1.0 - smoothstep(0.15, 0.6, thing.z)) * step(0.0, thing.z);
}

// The dots are spaced to look even from the foul line.
float dotted(vec2 at) {
    int metre = int(clamp(at.x, 0.0, 18.0));
    float line = mix(guide[metre].x, guide[metre + 1].x, at.x - float(metre));
    float away = at.x + 7.0, steps = 330.0 / away;
    float spot = length(vec2((fract(steps) - 0.5) / 0.3, (at.y - line) / (0.0008 * away)));
    return paint[0].a * below(spot, 1.0) * step(0.0, at.x) * step(at.x, HEAD_PIN);
}

void main() {
    vec2 at = vec2(place.x, place.y - PITCH * round(place.y / PITCH));
    float light = light_at(place) * shadow(place, places[0], 0.11);
    if (place.x > HEAD_PIN - 1.5) {
        for (int pin = 1; pin <= 10; pin++) light *= shadow(place, places[pin], 0.045);
    }
    vec3 wood = mix(timber(at), vec3(0.09, 0.025, 0.015), 0.9 * marks(at));

    vec3 way = -to_eye * vec3(1.0, 1.0, -1.0);
    vec2 met = on_the_mural(place + way * ((MURAL.x - place.x) / nonzero(way.x)));
    vec3 seen = to_linear(textureLod(mural, clamp(met, 0.01, 0.97), 6.0).rgb);
    seen *= smoothstep(-0.03, 0.03, met.y) * step(place.x, MURAL.x);
    float gloss = 0.1 + 0.3 * power(1.0 - unit(to_eye).z, 8.0);

    float guided = dotted(place.xy);
    vec3 colour = to_screen(wood * light * 1.5 + seen * gloss * 1.5);
    pixel = mix(vec4(colour, 1.0 - 0.75 * gloss), vec4(0.1, 0.35, 0.95, 1.0), guided);
}
