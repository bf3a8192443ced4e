// A ball of radius 1. Its numbers face along x, and a stripe runs round z.

uniform vec4 paint;
uniform float number;  // 0 is the cue ball
uniform float striped;
uniform float glow;
uniform sampler2D numbers;  // a sheet of four by four

const vec3 IVORY = vec3(0.96, 0.94, 0.88);
const float NUMBER_RADIUS = 0.46;

float below(float value, float edge) { return clamp((edge - value) / fwidth(value) + 0.5, 0.0, 1.0); }

vec3 markings(vec3 at) {
    if (number == 0.0) {
        float nearest_pole = max(abs(at.x), max(abs(at.y), abs(at.z)));
        return mix(vec3(0.75, 0.1, 0.1), paint.rgb, below(nearest_pole, 0.992));
    }
    vec3 colour = mix(paint.rgb, IVORY, striped * (1.0 - below(abs(at.z), 0.58)));
    vec2 in_disc = clamp(vec2(at.y * sign(at.x), at.z) / NUMBER_RADIUS, -1.0, 1.0);
    vec2 cell = vec2(mod(number, 4.0), 3.0 - floor(number / 4.0));
    float ink = texture(numbers, (cell + 0.5 + 0.5 * in_disc) / 4.0).r;
    return mix(colour, mix(IVORY, vec3(0.04), ink), below(length(at.yz), NUMBER_RADIUS));
}

// What a mirror would show: the three shades, in a dim room.
vec3 reflection(vec3 way) {
    vec3 seen = mix(vec3(0.02, 0.2, 0.1), vec3(0.25, 0.2, 0.15), smoothstep(-0.1, 0.1, way.z));
    for (int shade = -1; shade <= 1; ++shade) {
        vec3 to_shade = normalize(lamp_place.xyz + vec3(shade * lamp_place.w, 0.0, 0.0) - place);
        seen += LAMP * 45.0 * smoothstep(0.98, 0.995, dot(way, to_shade));
    }
    return seen;
}

void main() {
    vec3 normal = normalize(facing);
    vec3 eye = normalize(to_eye);
    float rim = 1.0 - max(dot(normal, eye), 0.0);
    vec3 light = 0.8 * lamp_light(normal) + room_light(normal) * (1.0 + 0.5 * normal.z);
    vec3 colour = to_linear(markings(normalize(local))) * light;
    colour += reflection(reflect(-eye, normal)) * (0.03 + 0.3 * pow(rim, 5.0));
    colour = to_screen(colour * pocket_gloom());
    pixel = vec4(mix(colour, GLOW, glow * (0.1 + 0.9 * smoothstep(0.2, 0.65, rim))), 1.0);
}
