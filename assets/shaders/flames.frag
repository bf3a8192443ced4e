// A sheet of fire, a metre wide, standing in its model's y-z plane.

float smooth_noise(vec2 at) {
    vec2 cell = floor(at), part = smoothstep(0.0, 1.0, fract(at));
    return mix(mix(scatter(cell), scatter(cell + vec2(1, 0)), part.x),
               mix(scatter(cell + vec2(0, 1)), scatter(cell + vec2(1, 1)), part.x), part.y);
}

void main() {
    float licks = 0.65 * smooth_noise(vec2(local.y * 11.0, local.z * 4.0 - time * 2.6))
                + 0.35 * smooth_noise(vec2(local.y * 24.0, local.z * 9.0 - time * 5.0));
    float heat = 0.7 + 0.8 * licks - 1.8 * local.z - 6.0 * local.y * local.y;
    vec3 colour = mix(vec3(0.9, 0.22, 0.03), vec3(1.0, 0.8, 0.42), smoothstep(0.1, 0.85, heat));
    pixel = vec4(colour, smoothstep(0.0, 0.25, heat));
}
