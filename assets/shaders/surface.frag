// The room and the table. One of these is defined: PLAIN, PLANKS, BRICKS, POLISHED, CLOTH, GLOWING.

// Staggered blocks, each a unit square: this one's shade, and how much of the pixel is a joint.
vec2 blocks(vec2 at, vec2 joint_width, float stagger) {
    vec2 blur = fwidth(at);
    at.x += stagger * floor(at.y);
    vec2 away = abs(fract(at + 0.5) - 0.5);
    vec2 faded = min(vec2(1.0), 2.0 * joint_width / blur);  // a joint thinner than a pixel
    vec2 joint = clamp((joint_width - away) / blur + 0.5, vec2(0.0), faded);
    return vec2(0.78 + 0.4 * scatter(floor(at)), max(joint.x, joint.y));
}

#ifdef CLOTH
uniform vec4 balls[16];  // centre and radius; a radius of 0 is no ball

float ball_shadows() {
    vec3 way = normalize(to_lamp());
    float lit = 1.0;
    for (int i = 0; i < 16; ++i) {
        vec3 offset = balls[i].xyz - place;
        float along = dot(offset, way);
        float aside = dot(offset, offset) - along * along;
        float edge = balls[i].w * (1.25 + 3.0 * along);
        float dark = clamp(1.6 - 1.6 * aside / (edge * edge + 1e-9), 0.0, 1.0);
        lit *= 1.0 - dark * dark * step(0.0, along) * 0.9 / (1.0 + 8.0 * abs(along));
    }
    return lit;
}
#endif

void main() {
#ifdef GLOWING
    pixel = vec4(tint, 1.0);
#else
    vec3 normal = normalize(facing);
    vec3 paint = to_linear(tint);
    vec3 light = lamp_light(normal) + room_light(normal);
    vec3 shine = vec3(0.0);

#if defined(PLANKS)
    vec2 plank = blocks(place.xy / vec2(1.7, 0.15), vec2(0.0012, 0.014), 0.37);
    paint *= plank.x * (1.0 - 0.75 * plank.y);
    float beyond_table = length(max(abs(place.xy) - table_half_size, 0.0));
    light *= 0.22 + 0.78 * smoothstep(0.0, 0.75, beyond_table);
#elif defined(BRICKS)
    vec2 brick = blocks(vec2(place.x + place.y, place.z) / vec2(0.225, 0.075), vec2(0.02, 0.06), 0.5);
    paint = mix(paint * brick.x, vec3(paint.r * 0.8), brick.y);
#elif defined(POLISHED)
    float gloom = pocket_gloom();
    light *= gloom;
    vec3 halfway = normalize(normalize(to_lamp()) + normalize(to_eye));
    shine = LAMP * (0.1 * gloom * pow(max(dot(normal, halfway), 0.0), 40.0));
#elif defined(CLOTH)
    light *= 0.8 * ball_shadows();
#endif
    pixel = vec4(to_screen(paint * light + shine), 1.0);
#endif
}
