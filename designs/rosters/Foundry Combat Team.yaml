format: 1
name: Foundry Combat Team
formations:
  - name: Battle Lance
    type: battle
    units:
      - {design: Warhammer WHM-6R, commander: true}
      - Thunderbolt TDR-5S
      - Griffin GRF-1N
      - Hunchback HBK-4G
  - name: Armor Lance
    units:
      - Manticore Heavy Tank
      - Maxim Heavy Hover Transport
      - Striker Light Tank
      - Warrior Attack Helicopter H-7
  - name: Battle Armor Platoon
    units:
      - {design: "IS Standard Battle Armor [Laser](Sqd4)", count: 3}
      - Kanazuchi Assault Battle Armor [Battle Claw](Sqd4)
  - name: Rifle Company
    units:
      - {design: Foot Platoon (Rifle), count: 2}
      - Foot Platoon (SRM)
  - name: Air Lance
    units:
      - Corsair CSR-V12
      - Sparrowhawk SPR-H5
